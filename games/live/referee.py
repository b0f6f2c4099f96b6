"""The one path of a move, for the socket and for HTTP: judge, commit, then tell."""

import time

from django.utils.translation import gettext_noop as _

from games import duels, rules
from games.core.refusals import Refusal
from games.duels import news, shapes
from games.duels.snapshot import Seat, Snapshot
from games.duels.visibility import own_placement
from games.live import callers
from games.live.rooms import Room, checked, visiting
from games.live.writer import Move, writer
from games.runtime import in_thread, loop, metrics

_CELLS = frozenset(rules.CELLS)


async def place(
    room: Room, player_id: int | None, n: object, cell: object, arrived: float
) -> tuple[Seat, int]:
    """Make the move, or find that it was made already. Returns once it is durable.

    The room's copy of the duel may lag behind another process. So it can never refuse a move
    without a fresh read, nor accept one without the writer's conditional update.
    """
    fresh = False
    async with room.turn(player_id):
        while True:
            try:
                seat, run = judge(room.duel, player_id, n, cell, arrived)
            except Refusal:
                if fresh:
                    raise
            else:
                if run is None or await _commit(room, seat, run):
                    break
            await room.refresh()
            fresh = True
        assert isinstance(n, int)
        if n == rules.PILE_SIZE - 1 and room.duel.seats[seat.number].state == "playing":
            room.advance(await in_thread(duels.settle, room.id))
    metrics.acknowledgement.observe(time.time() - arrived)
    return room.duel.seats[seat.number], n


def place_once(
    duel_id: str, player_id: int, n: object, cell: object, arrived: float
) -> shapes.Placement:
    """A move from a player with no socket, for a request's thread to call."""

    async def in_the_room() -> shapes.Placement:
        async with visiting(checked(duel_id), fresh=False) as room:
            seat, number = await place(room, player_id, n, cell, arrived)
            return own_placement(room.duel, seat, number)

    return loop.wait_for(in_the_room())


def is_card_number(n: object) -> bool:
    return type(n) is int and 0 <= n < 2**31


def judge(
    duel: Snapshot, player_id: int | None, n: object, cell: object, arrived: float
) -> tuple[Seat, rules.Run | None]:
    """The mover's seat and the run after the move, or no run if the move is a repeat."""
    seat = duel.seat_of(player_id)
    if seat is None:
        raise Refusal("not_seated")
    if not isinstance(n, int) or not is_card_number(n):
        raise Refusal("invalid", _("n is the number of the card, counted from 0."))
    if not isinstance(cell, str) or cell not in _CELLS:
        raise Refusal("invalid", _("cell is one of a1 to e5."))
    made = seat.run.placements
    if n < len(made) and made[n].missed:
        text = _("Too late: that card’s call had ended, and it went on %(cell)s.")
        raise Refusal("out_of_order", text, cell=made[n].cell)
    if n < len(made) and made[n].cell == cell:
        return seat, None
    if seat.started is None:
        raise Refusal("not_started")
    # Never backwards, even if the clocks of two machines disagree.
    ms = max(int((arrived - seat.started) * 1000), made[-1].ms if made else 0)
    # A called card is late once the end of its call is stored, and that makes it a missed move.
    late = duel.call is None and ms > duel.seconds * 1000 + rules.GRACE_MS
    if seat.state != "playing" or late or len(made) == rules.PILE_SIZE:
        raise Refusal("run_over")
    if n != len(made):
        raise Refusal("out_of_order")
    if not duel.is_turned(n):
        raise Refusal("out_of_order", _("That card has not been called yet."))
    try:
        return seat, seat.run.place(cell, ms)
    except rules.CellTaken:
        raise Refusal("cell_taken") from None


async def _commit(room: Room, seat: Seat, run: rules.Run) -> bool:
    move = run.placements[-1]
    if not await writer.submit(Move(seat.run_id, move.n, move.score, move.cell, f"{move.ms} ")):
        news.CHANGED.tell_others(room.id)
        return False
    metrics.moves.inc()
    # `place` tells of the last card, after it has stored the end of the run.
    if run.placed < rules.PILE_SIZE:
        room.add_move(seat.number, move.n, run)
        news.MOVED.tell_others((room.id, seat.number, move.n, move.cell, move.ms))
        callers.on_entry_changed(room.duel)
    return True
