"""A duel as a line of a list. It holds nothing that its viewer may not see, and no seed."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet, Value

from games.duels.revealed import is_revealed
from games.duels.visibility import Sight, place_of, sight, state_as_seen
from games.models import Duel, Player, Run, RunState


class ListedRun(NamedTuple):
    seat: int
    player: Player
    state: str  # as in the API: "sealed" for a run begun at an open table
    score: int | None
    ended_at: datetime | None
    rating_before: int | None
    rating_change: int | None
    won: bool
    banned: bool


class DuelRow(NamedTuple):
    id: str
    state: str
    outcome: str
    rated: bool
    max_rating: int | None
    invited: Player | None
    friend: bool
    house: int | None
    round: str | None
    in_tournament: bool
    # Told only to the two players of the duel that it follows.
    is_rematch: bool
    start_by: datetime | None
    ended_at: datetime | None
    runs: tuple[ListedRun, ...]

    @property
    def opener(self) -> Player:
        return self.runs[0].player

    @property
    def begun(self) -> bool:
        return self.runs[0].state != RunState.WAITING

    @property
    def watchable(self) -> bool:
        return any(run.state == RunState.PLAYING and run.score is not None for run in self.runs)

    def side_of(self, player: Player) -> "Side":
        own = next((run for run in self.runs if run.player == player), None)
        return Side(self, own, next((run for run in self.runs if run is not own), None))


class Side(NamedTuple):
    """A duel from where one player sits. An invitee has no run of their own."""

    duel: DuelRow
    own: ListedRun | None
    other: ListedRun | None

    @property
    def result(self) -> str | None:
        if self.duel.outcome == "draw":
            return "draw"
        if self.own and self.other and (self.own.won or self.other.won):
            return "win" if self.own.won else "loss"
        return None


def load(duel_ids: Iterable[str], viewer_id: int | None = None) -> list[DuelRow]:
    """These duels, in the order asked, in one query."""
    runs: dict[str, list[Run]] = {duel_id: [] for duel_id in duel_ids}
    for run in sorted(_runs_of(list(runs), viewer_id), key=lambda run: run.seat):
        runs[run.duel_id].append(run)
    return [_row(seated[0].duel, seated, viewer_id) for seated in runs.values() if seated]


def _runs_of(duel_ids: list[str], viewer_id: int | None) -> QuerySet[Run]:
    before = Run.objects.filter(duel__rematch=OuterRef("duel_id"), player=viewer_id)
    return (
        Run.objects.filter(duel_id__in=duel_ids)
        .select_related("duel__invited", "duel__round", "player")
        .defer("cells", "times", "duel__seed", "duel__round__seed")
        .annotate(is_rematch=Exists(before) if viewer_id else Value(False))
    )


def _row(duel: Duel, runs: list[Run], viewer_id: int | None) -> DuelRow:
    return DuelRow(
        id=duel.id,
        state=duel.state,
        outcome=duel.outcome,
        rated=duel.rated,
        max_rating=duel.max_rating,
        invited=duel.invited,
        friend=duel.friend,
        house=duel.house,
        round=duel.round_id,
        in_tournament=bool(duel.round and (duel.round.together or duel.round.shared)),
        is_rematch=getattr(runs[0], "is_rematch", False),
        start_by=duel.start_by,
        ended_at=duel.ended_at,
        runs=tuple(_listed(duel, run, runs, viewer_id) for run in runs),
    )


def _listed(duel: Duel, run: Run, runs: list[Run], viewer_id: int | None) -> ListedRun:
    seen = sight(
        own=run.player_id == viewer_id,
        revealed=is_revealed(duel),
        place=place_of(
            in_round=bool(duel.round), together=bool(duel.round and duel.round.together)
        ),
        run=run.state,
        other_run=runs[1 - run.seat].state if len(runs) == 2 else None,
    )
    begun = run.state != RunState.WAITING
    return ListedRun(
        seat=run.seat,
        player=run.player,
        state=state_as_seen(run.state, seen),
        score=run.score if begun and seen in (Sight.SCORE, Sight.ALL) else None,
        ended_at=run.ended_at if seen is Sight.ALL else None,
        rating_before=run.shown_rating_before,
        rating_change=run.rating_change,
        won=duel.winner_seat == run.seat,
        banned=run.banned or run.player.is_banned,
    )
