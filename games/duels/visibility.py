"""Who sees what. Every page, route, socket and export shows a duel through this module."""

import math
import time
from datetime import datetime
from enum import Enum
from typing import cast

from games import rules
from games.core.objects import Json
from games.core.refusals import Refusal
from games.duels import shapes
from games.duels.calls import Call
from games.duels.snapshot import Seat, Snapshot
from games.rules.record import Record, RecordedMove, RecordedRun


class Sight(Enum):
    BEGUN = "whether the run has begun"
    COUNT = "its state, its clock and how many cards it has placed"
    SCORE = "its score too"
    ALL = "its cards, grid and moves too"


class Place(Enum):
    """Where a run is played."""

    TABLE = "at a table with two seats"
    OPEN_ROUND = "in a round that each plays in their own time"
    COMMON_ROUND = "in a round whose clocks all start at once"


def place_of(*, in_round: bool, together: bool) -> Place:
    if not in_round:
        return Place.TABLE
    return Place.COMMON_ROUND if together else Place.OPEN_ROUND


def sight(*, own: bool, revealed: bool, place: Place, run: str, other_run: str | None) -> Sight:
    """How much of a run a viewer sees. `run` and `other_run` are the seats' stored states."""
    if own or revealed or other_run == "done":
        return Sight.ALL
    if place is Place.TABLE:
        return Sight.BEGUN if other_run is None else Sight.COUNT
    return Sight.SCORE if place is Place.OPEN_ROUND and run == "done" else Sight.COUNT


def sight_of(duel: Snapshot, seat: Seat, viewer_id: int | None) -> Sight:
    if duel.shared and viewer_id in duel.finishers:
        return Sight.ALL
    other = duel.opposite(seat)
    return sight(
        own=seat.player_id == viewer_id,
        revealed=duel.revealed,
        place=place_of(in_round=duel.round is not None, together=duel.together),
        run=seat.state,
        other_run=other.state if other else None,
    )


def state_as_seen(state: str, seen: Sight) -> str:
    """At an open table, a run that is being played and one that has ended look the same."""
    return "sealed" if seen is Sight.BEGUN and state != "waiting" else state


def require_revealed(duel: Snapshot) -> None:
    if not duel.revealed:
        raise Refusal("sealed")


def duel_as_seen(duel: Snapshot, viewer_id: int | None, now: float | None = None) -> shapes.Duel:
    """The duel of the API. What this viewer may not see is None."""
    now = time.time() if now is None else now
    mine = duel.seat_of(viewer_id)
    return {
        "id": duel.id,
        "state": duel.state,
        "outcome": duel.outcome or None,
        "winner": None if duel.winner_seat is None else duel.seats[duel.winner_seat].name,
        "winner_seat": duel.winner_seat,
        "my_seat": mine.number if mine else None,
        "commitment": rules.commitment(duel.seed),
        "seed": duel.seed if duel.revealed else None,
        "rated": duel.rated,
        "unrated_reason": duel.unrated_reason or None,
        "max_rating": duel.max_rating,
        "invited": duel.invited,
        "friend": duel.friend,
        "house": duel.house,
        "round": duel.round,
        "call": call_as_seen(duel.call, now) if duel.call and not duel.is_over else None,
        "rematch": duel.rematch,
        "seconds": duel.seconds,
        "expires_at": timestamp(duel.expires_at),
        "start_by": timestamp(duel.start_by) if duel.start_by else None,
        "ended_at": timestamp(duel.ended_at) if duel.ended_at else None,
        "runs": [_run_as_seen(duel, seat, viewer_id, now) for seat in duel.seats],
    }


def move_as_seen(duel: Snapshot, seat: Seat, n: int, viewer_id: int | None) -> Json | None:
    """The message that tells this viewer of a move: the placement, the count alone, or none."""
    seen = sight_of(duel, seat, viewer_id)
    if seen is Sight.BEGUN:
        return None
    if seen is not Sight.ALL:
        return {"type": "progress", "seat": seat.number, "player": seat.name, "placed": n + 1}
    return {"type": "placed", **_placement(duel, seat, n, own=seat.player_id == viewer_id)}


def call_as_seen(call: Call, now: float) -> shapes.Call:
    return {
        "n": call.n,
        "ms_left": call.ms_left(now),
        "seconds": call.seconds,
        "paused": call.is_paused,
        "version": call.version,
    }


def called_as_seen(entry: Snapshot, viewer_id: int | None) -> Json | None:
    """The message that tells this viewer of the open card, which is public from its call on."""
    call, seat = entry.call, entry.seats[0]
    if call is None or not call.is_open or seat.state != "playing":
        return None
    message = {"type": "called", "card": seat.run.cards[call.n], "away": seat.is_away}
    if seat.player_id == viewer_id and seat.run.placed == call.n:
        message["previews"] = seat.run.previews()
    return {**message, **call_as_seen(call, time.time())}


def own_placement(duel: Snapshot, seat: Seat, n: int) -> shapes.Placement:
    """A move, for the player who made it."""
    return _placement(duel, seat, n, own=True)


def practice_as_seen(seed: str | None, run: rules.Run) -> shapes.Practice:
    """A solo run hides nothing from its player but the cards to come."""
    return {
        "seed": seed,
        "placed": run.placed,
        "score": run.score,
        "card": run.card,
        "board": run.board,
        "moves": [move_shape(move) for move in run.placements],
        "previews": run.previews(),
    }


def record_of(duel: Snapshot) -> Record:
    require_revealed(duel)
    # A cancelled duel has one run in format 1, even if the house had sat down.
    seats = duel.seats[:1] if duel.outcome == "cancelled" else duel.seats
    runs = tuple(
        RecordedRun(
            seat.number,
            seat.name,
            seat.run.score,
            tuple(RecordedMove(move.cell, move.ms, move.missed) for move in seat.run.placements),
        )
        for seat in seats
    )
    seconds = duel.seconds
    if duel.call and runs[0].moves:
        # Pauses and outages make a called run as long as they like.
        seconds = max(seconds, math.ceil(runs[0].moves[-1].ms / 1000))
    return Record(1, duel.id, duel.seed, rules.commitment(duel.seed), seconds, duel.outcome, runs)


def move_shape(move: rules.Placement) -> shapes.Move:
    return {
        "n": move.n,
        "card": move.card,
        "cell": move.cell,
        "ms": move.ms,
        "points": move.points,
        "multiplier": move.multiplier,
        "lines": [
            {"cells": list(line.cells), "figure": line.figure, "points": line.figure.points}
            for line in move.lines
        ],
        "missed": move.missed,
    }


def timestamp(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _placement(duel: Snapshot, seat: Seat, n: int, *, own: bool) -> shapes.Placement:
    after = seat.run.until(n + 1)
    is_turned = duel.is_turned(n + 1)
    placed = cast(shapes.Placement, move_shape(after.placements[n]))
    placed["seat"], placed["player"] = seat.number, seat.name
    placed["score"], placed["next_card"] = after.score, after.card if is_turned else None
    placed["ms_left"] = _ms_left(duel, seat, time.time())
    if own:
        placed["previews"] = after.previews() if is_turned else {}
    return placed


def _run_as_seen(duel: Snapshot, seat: Seat, viewer_id: int | None, now: float) -> shapes.Run:
    seen, run, own = sight_of(duel, seat, viewer_id), seat.run, seat.player_id == viewer_id
    state = state_as_seen(seat.state, seen)
    counted, whole = state != "sealed", seen is Sight.ALL
    in_play = whole and state == "playing" and duel.is_turned(run.placed)
    return {
        "seat": seat.number,
        "player": seat.name,
        "kind": seat.kind,
        "active": seat.active,
        "rating": seat.strength.shown,
        "provisional": seat.strength.provisional,
        "rating_before": seat.rating_before,
        "rating_change": seat.rating_change,
        "phrase": seat.phrase if seat.phrase and (own or not seat.muted) else None,
        "state": state,
        "away": seat.is_away,
        "placed": run.placed if counted else None,
        "ms_left": _ms_left(duel, seat, now) if counted else None,
        "score": run.score if whole or seen is Sight.SCORE else None,
        "card": run.card if in_play else None,
        "board": run.board if whole else None,
        "moves": [move_shape(move) for move in run.placements] if whole else None,
        "previews": run.previews() if in_play and own else None,
    }


def _ms_left(duel: Snapshot, seat: Seat, now: float) -> int:
    whole = duel.seconds * 1000
    if seat.started is None:
        return whole
    if seat.state == "done":
        return 0
    if duel.call:
        return duel.call.ms_left(now)
    return min(whole, max(0, whole - int((now - seat.started) * 1000)))
