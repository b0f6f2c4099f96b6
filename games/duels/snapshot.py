"""A duel at one instant, as a value. It holds the seed: show it only through `visibility`."""

from collections.abc import Collection, Iterable
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext_noop as _

from games import rules
from games.core.glicko import Rating
from games.core.refusals import Refusal
from games.duels.calls import Call, call_of
from games.duels.revealed import is_revealed
from games.models import Duel, DuelState, Run, RunState
from games.models.duels import DUEL_ID, is_away


class Seat(NamedTuple):
    number: int
    run_id: int
    player_id: int
    name: str
    kind: str
    active: bool
    strength: Rating
    rating_before: int | None
    rating_change: int | None
    phrase: str
    muted: bool
    state: str
    started: float | None  # seconds since the epoch
    run: rules.Run
    back_at: int = 0

    @property
    def is_away(self) -> bool:
        missed = sum(move.missed << move.n for move in self.run.placements[-2:])
        return self.state == "playing" and is_away(self.run.placed, missed, self.back_at)


class Snapshot(NamedTuple):
    id: str
    version: int
    seed: str
    state: str
    outcome: str
    winner_seat: int | None
    rated: bool
    unrated_reason: str
    max_rating: int | None
    invited_id: int | None
    invited: str | None
    friend: bool
    house: int | None
    round: str | None
    # In a round whose clocks all start at once.
    together: bool
    # None outside a called round.
    call: Call | None
    revealed: bool
    rematch: str | None
    seconds: int
    expires_at: datetime
    start_by: datetime | None
    ended_at: datetime | None
    seats: tuple[Seat, ...]
    # In a round whose runs are shown to the players who have ended theirs.
    shared: bool = False
    # Those players, while it is sealed. Only `load` and `load_many` look them up.
    finishers: frozenset[int] = frozenset()

    @property
    def is_over(self) -> bool:
        return self.state == DuelState.OVER

    def seat_of(self, player_id: int | None) -> Seat | None:
        for seat in self.seats:
            if seat.player_id == player_id:
                return seat
        return None

    def opposite(self, seat: Seat) -> Seat | None:
        return self.seats[1 - seat.number] if len(self.seats) == 2 else None

    def is_turned(self, n: int) -> bool:
        """Whether card `n` is face up for a run that has placed all those before it."""
        return self.call is None or n < self.call.called

    def with_run(self, number: int, run: rules.Run) -> "Snapshot":
        seats = list(self.seats)
        seats[number] = seats[number]._replace(run=run)
        return self._replace(seats=tuple(seats))


def no_such_duel() -> Refusal:
    return Refusal("not_found", _("There is no such duel."))


def load(duel_id: str) -> Snapshot:
    """Read a duel and its runs in one query, so that it is whole."""
    found = load_many([duel_id]) if DUEL_ID.fullmatch(duel_id) else []
    if not found:
        raise no_such_duel()
    return found[0]


def load_many(duel_ids: Iterable[str]) -> list[Snapshot]:
    """Those of these duels that exist, in the order asked."""
    runs: dict[str, list[Run]] = {duel_id: [] for duel_id in duel_ids}
    if not runs:
        return []
    found = Run.objects.filter(duel__in=runs).select_related("player", "duel__round")
    # Sorted here, since ordering a query this wide takes the ORM as long as the rest of it.
    for run in sorted(found, key=lambda run: run.seat):
        runs[run.duel_id].append(run)
    duels = [of(seated[0].duel, seated) for seated in runs.values() if seated]
    ended = finishers_of({duel.round for duel in duels if duel.shared and not duel.revealed})
    return [
        duel._replace(finishers=ended[duel.round]) if duel.round in ended else duel
        for duel in duels
    ]


def finishers_of(round_ids: Collection[str | None]) -> dict[str | None, frozenset[int]]:
    """By round, the players whose run is stored as done."""
    found: dict[str | None, set[int]] = {round_id: set() for round_id in round_ids}
    if found:
        ended = Run.objects.filter(duel__round__in=round_ids, state=RunState.DONE)
        for round_id, player_id in ended.values_list("duel__round", "player"):
            found[round_id].add(player_id)
    return {round_id: frozenset(players) for round_id, players in found.items()}


def of(duel: Duel, runs: Iterable[Run]) -> Snapshot:
    return Snapshot(
        id=duel.id,
        version=duel.version,
        seed=duel.seed,
        state=duel.state,
        outcome=duel.outcome,
        winner_seat=duel.winner_seat,
        rated=duel.rated,
        unrated_reason=duel.unrated_reason,
        max_rating=duel.max_rating,
        invited_id=duel.invited_id,
        invited=duel.invited.name if duel.invited else None,
        friend=duel.friend,
        house=duel.house,
        round=duel.round_id,
        together=duel.round is not None and duel.round.together,
        call=call_of(duel.round),
        revealed=is_revealed(duel),
        rematch=duel.rematch_id,
        seconds=duel.seconds,
        expires_at=duel.expires_at,
        start_by=duel.start_by,
        ended_at=duel.ended_at,
        seats=tuple(_seat(run, duel.seed) for run in runs),
        shared=duel.round is not None and duel.round.shared,
    )


def at_call(entry: Snapshot, call: Call, cells: str, times: str, missed: int) -> Snapshot:
    """The entry at a later call, with the moves that its row then held."""
    run = entry.seats[0].run
    for n, ms in enumerate(times.split()[run.placed :], run.placed):
        run = run.place(cells[2 * n : 2 * n + 2], int(ms), bool(missed >> n & 1))
    return entry.with_run(0, run)._replace(call=call)


def replay(run: Run, seed: str) -> rules.Run:
    return _replay(seed, tuple(run.moves), run.missed)


# Ending a duel reads each run several times over.
@lru_cache(maxsize=256)
def _replay(seed: str, moves: tuple[tuple[str, int], ...], missed: int) -> rules.Run:
    played = rules.Run(_cards(seed))
    for n, (cell, ms) in enumerate(moves):
        played = played.place(cell, ms, bool(missed >> n & 1))
    return played


@lru_cache(maxsize=4096)
def _cards(seed: str) -> tuple[str, ...]:
    return tuple(rules.deal(seed))


def _seat(run: Run, seed: str) -> Seat:
    return Seat(
        number=run.seat,
        run_id=run.pk,
        player_id=run.player_id,
        name=run.player.name,
        kind=run.player.kind,
        active=run.player.is_active,
        strength=run.player.strength,
        rating_before=run.shown_rating_before,
        rating_change=run.rating_change,
        phrase=run.phrase,
        muted=run.muted,
        state=run.state,
        started=run.started_at.timestamp() if run.started_at else None,
        run=replay(run, seed),
        back_at=run.back_at,
    )
