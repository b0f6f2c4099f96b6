"""Who sees what. Every page, route, socket and export shows a duel through this module."""

import time
from datetime import datetime
from enum import Enum
from typing import Any

from games import rules
from games.refusals import Refusal
from games.rules.record import Record, RecordedMove, RecordedRun
from games.snapshot import Seat, Snapshot

Json = dict[str, Any]


class Sight(Enum):
    BEGUN = "whether the run has begun"
    COUNT = "its state, its clock and how many cards it has placed"
    ALL = "its cards, grid, moves and score too"


def sight(*, own: bool, duel_over: bool, other_run: str | None) -> Sight:
    """How much of a run a viewer sees. `other_run` is the other seat's stored state, if taken."""
    if own or duel_over or other_run == "done":
        return Sight.ALL
    return Sight.BEGUN if other_run is None else Sight.COUNT


def sight_of(duel: Snapshot, seat: Seat, viewer_id: int | None) -> Sight:
    return sight(
        own=seat.player_id == viewer_id,
        duel_over=duel.is_over,
        other_run=duel.seats[1 - seat.number].state if len(duel.seats) == 2 else None,
    )


def state_as_seen(state: str, seen: Sight) -> str:
    """At an open table, a run that is being played and one that has ended look the same."""
    return "sealed" if seen is Sight.BEGUN and state != "waiting" else state


def duel_as_seen(duel: Snapshot, viewer_id: int | None, now: float | None = None) -> Json:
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
        "seed": duel.seed if duel.is_over else None,
        "rated": duel.rated,
        "unrated_reason": duel.unrated_reason or None,
        "max_rating": duel.max_rating,
        "invited": duel.invited,
        "friend": duel.friend,
        "house": duel.house,
        "rematch": duel.rematch,
        "seconds": duel.seconds,
        "expires_at": _timestamp(duel.expires_at),
        "start_by": _timestamp(duel.start_by),
        "ended_at": _timestamp(duel.ended_at),
        "runs": [_run_as_seen(duel, seat, viewer_id, now) for seat in duel.seats],
    }


def move_as_seen(duel: Snapshot, seat: Seat, n: int, viewer_id: int | None) -> Json | None:
    """What this viewer is told of a move: the placement, the count alone, or nothing."""
    seen = sight_of(duel, seat, viewer_id)
    if seen is Sight.BEGUN:
        return None
    if seen is Sight.COUNT:
        return {"type": "progress", "seat": seat.number, "player": seat.name, "placed": n + 1}
    after = seat.run.until(n + 1)
    placed = _move(after.placements[n])
    placed.update(
        type="placed",
        seat=seat.number,
        player=seat.name,
        score=after.score,
        next_card=after.card,
        ms_left=_ms_left(duel, seat, time.time()),
    )
    if seat.player_id == viewer_id:
        placed["previews"] = after.previews()
    return placed


def practice_as_seen(run: rules.Run) -> Json:
    """A solo run hides nothing from its player but the cards to come."""
    return {"placed": run.placed, "card": run.card, "previews": run.previews(), **_whole(run)}


def record_of(duel: Snapshot) -> Record:
    if not duel.is_over:
        raise Refusal("sealed")
    runs = tuple(
        RecordedRun(
            seat.number,
            seat.name,
            seat.run.score,
            tuple(RecordedMove(move.cell, move.ms) for move in seat.run.placements),
        )
        for seat in duel.seats
    )
    return Record(duel.id, duel.seed, rules.commitment(duel.seed), duel.seconds, duel.outcome, runs)


def _run_as_seen(duel: Snapshot, seat: Seat, viewer_id: int | None, now: float) -> Json:
    seen, run = sight_of(duel, seat, viewer_id), seat.run
    shown: Json = {
        "seat": seat.number,
        "player": seat.name,
        "kind": seat.kind,
        "rating": seat.strength.shown,
        "provisional": seat.strength.provisional,
        "rating_change": seat.rating_change,
        "phrase": seat.phrase or None,
        "state": state_as_seen(seat.state, seen),
        **dict.fromkeys(("placed", "ms_left", "score", "card", "board", "moves", "previews")),
    }
    if shown["state"] == "sealed":
        return shown
    shown.update(placed=run.placed, ms_left=_ms_left(duel, seat, now))
    if seen is Sight.ALL:
        shown.update(_whole(run))
        if seat.state == "playing":
            shown["card"] = run.card
            if seat.player_id == viewer_id:
                shown["previews"] = run.previews()
    return shown


def _whole(run: rules.Run) -> Json:
    return {"score": run.score, "board": run.board, "moves": [_move(m) for m in run.placements]}


def _move(move: rules.Placement) -> Json:
    return {
        "n": move.n,
        "card": move.card,
        "cell": move.cell,
        "ms": move.ms,
        "points": move.points,
        "multiplier": move.multiplier,
        "lines": [
            {"cells": list(line.cells), "figure": line.figure.value, "points": line.figure.points}
            for line in move.lines
        ],
    }


def _ms_left(duel: Snapshot, seat: Seat, now: float) -> int:
    whole = duel.seconds * 1000
    if seat.started is None:
        return whole
    if seat.state == "done":
        return 0
    return min(whole, max(0, whole - int((now - seat.started) * 1000)))


def _timestamp(moment: datetime | None) -> str | None:
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z") if moment else None
