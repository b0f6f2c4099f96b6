"""The signs of cheating. Each reads revealed deals only, since a moderator may be playing."""

from collections import defaultdict
from datetime import datetime, timedelta
from itertools import takewhile
from statistics import median
from typing import NamedTuple

from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from games.house import fair_play
from games.models import Debrief, DuelState, Player, Run
from games.rules import PILE_SIZE
from lobby.tournaments.models import TournamentRound

REVEALED = Q(duel__round=None, duel__state=DuelState.OVER) | Q(
    duel__round__revealed_at__isnull=False
)
LATELY = timedelta(days=30)

AGREEMENT_RUNS = 20
ENOUGH_CHOICES = 100
HIGH_AGREEMENT = 0.9

FEW_OPPONENTS = 3
ENOUGH_GIFTS = 5
LARGE_GAIN = 100


class Weighed(NamedTuple):
    duel: str
    seed: str
    cells: list[str]
    started_at: datetime
    score: int
    luck: float
    # Against honest play, after this run.
    odds: float


class Choices(NamedTuple):
    made: int
    # These are None while the choices are too few to mean anything.
    agreement: float | None = None
    seconds: float | None = None


class Opponent(NamedTuple):
    player: Player
    # Oldest first.
    duels: list[str]
    # Rating won from them, net.
    gain: float
    hardly_plays: bool


def weighed_runs(player: Player, since: datetime | None) -> list[Weighed]:
    """In the order of play, up to the first that is sealed or not judged yet.

    Skipping or reordering runs would break the bound on false alarms. A void round is left out
    because its cards may have been seen before a restore.
    """
    challenges = TournamentRound.objects.filter(tournament__challenge=True).values("round")
    entries = _runs(player, since).filter(duel__round__void=False, duel__round__card_seconds=None)
    runs = entries.exclude(duel__round__in=challenges).annotate(
        bets=Subquery(Debrief.objects.filter(run=OuterRef("pk")).values("bets")),
        seed=F("duel__seed"),
        revealed_at=F("duel__round__revealed_at"),
    )
    played = (run for run in runs.order_by("started_at", "pk") if run.placed or not run.ended_at)
    ready = list(takewhile(lambda run: run.revealed_at and run.bets is not None, played))
    return [
        Weighed(
            run.duel_id,
            run.seed,
            [cell for cell, __ in run.moves],
            run.started_at,
            run.score,
            run.luck or 0,
            odds,
        )
        for run, odds in zip(ready, fair_play.odds_by_run(run.bets for run in ready), strict=True)
        if run.started_at
    ]


def runs_against_people(player: Player, since: datetime | None) -> QuerySet[Run]:
    runs = _runs(player, since).filter(REVEALED, duel__house=None, placed__gt=0)
    return runs.order_by("-started_at")[:AGREEMENT_RUNS]


def choices(player: Player, since: datetime | None) -> Choices:
    """Over their latest runs against people: how many matched the house's, and the median time."""
    runs = {run.pk: run for run in runs_against_people(player, since)}
    judged = Debrief.objects.filter(run__in=runs)
    made: list[list[int]] = []
    taken: list[int] = []
    for run_id, stored in judged.values_list("run", "choices"):
        theirs = stored or []
        times = [0, *(ms for __, ms in runs[run_id].moves)]
        made += theirs
        taken += [times[n + 1] - times[n] for n, __ in theirs]
    if len(made) < ENOUGH_CHOICES:
        return Choices(len(made))
    return Choices(len(made), fair_play.agreement(made), median(taken) / 1000)


def rated_against(player: Player, since: datetime | None) -> QuerySet[Run]:
    """Their opponents' runs in the rated duels that were decided lately."""
    start = timezone.now() - LATELY
    own = player.runs.filter(rating_after__isnull=False, decided_at__gt=max(start, since or start))
    return Run.objects.filter(duel__in=own.values("duel")).exclude(player=player)


def opponents(player: Player, since: datetime | None) -> list[Opponent]:
    """Those who gave most come first."""
    own = player.runs.filter(duel=OuterRef("duel"))
    gains = own.annotate(gain=F("rating_after") - F("rating_before")).values("gain")
    runs = rated_against(player, since).annotate(gain=Subquery(gains)).select_related("player")
    by_opponent = defaultdict(list)
    for run in runs.order_by("decided_at"):
        by_opponent[run.player].append(run)
    found = [
        Opponent(
            other,
            [run.duel_id for run in theirs],
            sum(run.gain for run in theirs),
            _hardly_plays(other, list(theirs)),
        )
        for other, theirs in by_opponent.items()
    ]
    return sorted(found, key=lambda one: -one.gain)


def is_boosted(met: list[Opponent]) -> bool:
    givers = [one for one in met if one.hardly_plays and one.gain > 0][:FEW_OPPONENTS]
    given, gained = sum(one.gain for one in givers), sum(max(one.gain, 0) for one in met)
    is_habit = sum(len(one.duels) for one in givers) >= ENOUGH_GIFTS
    return is_habit and given >= LARGE_GAIN and 2 * given > gained


def _hardly_plays(opponent: Player, runs: list[Run]) -> bool:
    """They mostly leave half of the pile, or they do little else than lose these duels."""
    leaves = 2 * sum(2 * run.placed < PILE_SIZE for run in runs) > len(runs)
    only_loses = opponent.wins == 0 and 2 * len(runs) > opponent.losses + opponent.draws
    return leaves or only_loses


def _runs(player: Player, since: datetime | None) -> QuerySet[Run]:
    begun = player.runs.exclude(started_at=None)
    return begun.filter(started_at__gt=since) if since else begun
