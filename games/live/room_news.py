"""Keeping rooms up to date with what is committed elsewhere, even when news is lost."""

import asyncio
from datetime import datetime

from games.duels.snapshot import Snapshot, finishers_of
from games.live.rooms import Room, rooms
from games.models import Run
from games.runtime import in_thread, loop

_CHUNK = 500
_AT_A_TIME = 20


def on_stored(duel: Snapshot) -> None:
    if room := rooms.get(duel.id):
        room.advance(duel)


def on_changed(duel_id: str) -> None:
    if room := rooms.get(duel_id):
        loop.spawn(room.refresh())


def on_revealed(round_id: str) -> None:
    loop.spawn(_reveal(round_id))


async def _reveal(round_id: str) -> None:
    concerned = [r for r in rooms.values() if not r.is_loaded or r.duel.round == round_id]
    for count, room in enumerate(concerned, 1):
        if room.is_loaded and room.duel.round == round_id and room.duel.is_over:
            # An entry that is over has nothing new to read.
            room.advance(room.duel._replace(revealed=True))
        else:
            loop.spawn(room.refresh())
        if count % _AT_A_TIME == 0:
            await asyncio.sleep(0)


def on_finished(news: tuple[str, int]) -> None:
    round_id, player_id = news
    for room in rooms.values():
        if not room.is_loaded:
            loop.spawn(room.refresh())
        elif room.duel.round == round_id:
            room.add_finishers(frozenset([player_id]))


def on_move(news: tuple[str, int, int, str, int]) -> None:
    duel_id, number, n, cell, ms = news
    if (room := rooms.get(duel_id)) is None:
        return
    seat = room.duel.seats[number] if room.is_loaded and number < len(room.duel.seats) else None
    if seat and seat.state == "playing" and seat.run.placed == n:
        room.add_move(number, n, seat.run.place(cell, ms))
    elif seat is None or seat.run.placed <= n:
        loop.spawn(room.refresh())


def on_renamed(player_id: int) -> None:
    for room in _unfinished():
        if room.duel.seat_of(player_id) or room.duel.invited_id == player_id:
            loop.spawn(room.refresh())


async def reconcile() -> None:
    """Refresh the rooms that lag behind the database."""
    duel_ids = [room.id for room in _unfinished()]
    for start in range(0, len(duel_ids), _CHUNK):
        stored = await in_thread(_progress, duel_ids[start : start + _CHUNK])
        for duel_id, version, seat, placed, revealed_at in stored:
            room = rooms.get(duel_id)
            if room and room.is_loaded:
                duel = room.duel
                if revealed_at or version > duel.version or placed > duel.seats[seat].run.placed:
                    loop.spawn(room.refresh())
    if shared := [room for room in _unfinished() if room.duel.shared]:
        ended = await in_thread(finishers_of, {room.duel.round for room in shared})
        for room in shared:
            room.add_finishers(ended[room.duel.round])


def _unfinished() -> list[Room]:
    return [room for room in rooms.values() if room.is_loaded and not room.duel.revealed]


def _progress(duel_ids: list[str]) -> list[tuple[str, int, int, int, datetime | None]]:
    runs = Run.objects.filter(duel_id__in=duel_ids)
    return list(
        runs.values_list("duel_id", "duel__version", "seat", "placed", "duel__round__revealed_at")
    )
