"""What a profile and the leaderboards show, all of it from finished duels."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.core import glicko
from games.duels.totals import week_of
from games.models import Kind, Player, Rivalry, Run, Totals
from games.models.totals import ENOUGH_OPPONENTS

CHART_POINTS = 100
LEADERS = 25
ACTIVE_WITHIN = timedelta(days=30)


class Tally(NamedTuple):
    wins: int = 0
    losses: int = 0
    draws: int = 0


class RatingPoint(NamedTuple):
    at: datetime
    before: int
    after: int


class BestScore(NamedTuple):
    player: Player
    score: int
    duel: str


class RatingBoard(NamedTuple):
    settled: list[Player]
    provisional: list[Player]


def totals_of(player: Player) -> Totals:
    return Totals.objects.filter(player=player).first() or Totals(player=player)


def against_the_house(player: Player) -> Tally:
    """The player's own tallies leave these duels out, though the history lists them."""
    runs = player.runs.filter(result__isnull=False, duel__house__isnull=False)
    counts = dict(runs.values_list("result").annotate(Count("pk")))
    return Tally(wins=counts.get(1, 0), losses=counts.get(0, 0), draws=counts.get(0.5, 0))


def record(player: Player | None, opponent: Player) -> Tally | None:
    """The results of `player` against `opponent`, if there can be any."""
    if player is None or player == opponent or opponent.kind == Kind.HOUSE:
        return None
    first, second = sorted((player.pk, opponent.pk))
    kept = Rivalry.objects.filter(player=first, opponent=second).first()
    if kept is None:
        return Tally()
    if first == player.pk:
        return Tally(kept.wins, kept.losses, kept.draws)
    return Tally(kept.losses, kept.wins, kept.draws)


def ratings(player: Player) -> list[RatingPoint]:
    """The last rated duels, oldest first."""
    runs = Run.objects.filter(player=player, rating_after__isnull=False).order_by("-decided_at")
    last = runs.values_list("decided_at", "rating_before", "rating_after")[:CHART_POINTS]
    return [
        RatingPoint(at, round(before), round(after))
        for at, before, after in reversed(last)
        if at and before is not None and after is not None
    ]


def best_ratings() -> RatingBoard:
    active = Player.objects.filter(
        kind=Kind.REGISTERED,
        is_active=True,
        set_aside=False,
        rated_at__gte=timezone.now() - ACTIVE_WITHIN,
    ).order_by("-rating", "pk")
    has_enough = Q(**{f"opponents__{ENOUGH_OPPONENTS - 1}__isnull": False})
    is_settled = Q(
        Exists(Totals.objects.filter(has_enough, player=OuterRef("pk"))),
        deviation__lte=glicko.PROVISIONAL_ABOVE,
    )
    # Spares, for those whom a few weeks' absence has made provisional again.
    best = list(active.filter(is_settled)[: 4 * LEADERS])
    others = [*active.exclude(is_settled)[:LEADERS], *(p for p in best if p.strength.provisional)]
    return RatingBoard(
        settled=[player for player in best if not player.strength.provisional][:LEADERS],
        provisional=sorted(others, key=lambda player: -player.rating)[:LEADERS],
    )


def best_scores_of_the_week() -> list[BestScore]:
    best = _contenders().filter(week=week_of(timezone.now())).order_by("-week_best", "player")
    return [BestScore(row.player, row.week_best, row.week_best_duel) for row in best[:LEADERS]]


def best_scores_ever() -> list[BestScore]:
    best = _contenders().filter(rated_best__gt=0).order_by("-rated_best", "player")
    return [BestScore(row.player, row.rated_best, row.rated_best_duel) for row in best[:LEADERS]]


def _contenders() -> QuerySet[Totals]:
    people = Totals.objects.filter(
        player__kind=Kind.REGISTERED, player__is_active=True, player__set_aside=False
    )
    return people.select_related("player").defer("figures")
