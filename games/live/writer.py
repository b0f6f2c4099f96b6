"""Group commit: all the moves that are waiting are stored by one statement."""

from typing import NamedTuple

from django.db import DatabaseError, connection

from games.core.storage import OUTAGE, turn_to_write
from games.live.rooms import rooms
from games.runtime import threads
from games.runtime.batcher import Batcher

# In seconds. A small site's moves never wait, and from 625 duels on one waits 25 ms at most.
SPACING_A_ROOM, LONGEST_SPACING = 0.00004, 0.025


class Move(NamedTuple):
    run_id: int
    n: int
    score: int
    cell: str
    ms: str  # as `Run.times` holds it


# The WHERE clause is what makes a move safe against any other process: it is stored only as
# the next move of a run that is still being played.
_STORE = """
    UPDATE games_run
    SET placed = placed + 1, score = move.column3,
        cells = cells || move.column4, times = times || move.column5
    FROM (VALUES {rows}) AS move
    WHERE id = move.column1 AND placed = move.column2 AND state = 'playing'
"""
# Rows are locked in order of id, as a duel's transaction does, so that the two cannot deadlock.
_IN_ORDER = """
    AND id = ANY(ARRAY(SELECT id FROM games_run WHERE id = ANY(%s) ORDER BY id FOR NO KEY UPDATE))
"""


def store(moves: list[Move]) -> list[bool | Exception]:
    """True for a move that is now durable. False means: read the run again to find out."""
    try:
        stored = _update(moves)
        return [move.run_id in stored for move in moves]
    except OUTAGE:
        raise
    except DatabaseError as error:
        if len(moves) == 1:
            return [error]
    return [result for move in moves for result in store([move])]


def _update(moves: list[Move]) -> set[int]:
    """Gives the runs that took their move. A batch has at most one move of a run."""
    sql = _STORE.format(rows=",".join(["(%s,%s,%s,%s,%s)"] * len(moves)))
    values: list[int | str | list[int]] = [value for move in moves for value in move]
    if connection.vendor == "postgresql":
        sql += _IN_ORDER
        values.append([move.run_id for move in moves])
    with turn_to_write(urgent=True), connection.cursor() as cursor:
        cursor.execute(f"{sql} RETURNING id", values)
        return {run_id for [run_id] in cursor.fetchall()}


def _spacing() -> float:
    """A commit costs the same for one move as for several, so a crowd's moves share one."""
    return min(LONGEST_SPACING, SPACING_A_ROOM * len(rooms))


writer = Batcher(store, threads.WRITER, most=500, spacing=_spacing)
