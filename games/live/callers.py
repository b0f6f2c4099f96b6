"""A caller: this process's part in one called round. It ends each call when that is due, and
brings the rooms up to date with the calls that any process has made."""

import asyncio
import time
from contextlib import suppress
from datetime import UTC, datetime

from games.duels import news, snapshot
from games.duels.calls import Call
from games.duels.locked import AFTER_GRACE
from games.duels.snapshot import Snapshot
from games.duels.visibility import call_as_seen
from games.live.clock import clock
from games.live.rooms import Room, rooms
from games.live.writer import writer
from games.models import Round, Run
from games.rounds import calling
from games.rounds.replays import replays_of
from games.runtime import in_thread, loop
from games.runtime.outbox import encode
from games.runtime.relay import relay, subject_of

# Under the shortest time for a card, so that a round with no socket is found before its deadline.
FIND_SECONDS = 2
# A caller looks this often, for the moves that other processes take and for news that was lost.
LOOK_SECONDS, PAUSED_LOOK_SECONDS = 0.25, 1
# The rest between two looks, and between two counts of who is thinking, grows with the field.
REST_A_ROOM, COUNT_A_ROOM = 0.0002, 0.002

_callers: dict[str, "Caller"] = {}


class Caller:
    def __init__(self, round_id: str) -> None:
        self._id = round_id
        self._woken = asyncio.Event()
        self._call: Call | None = None
        # What each room was last told: the card's number, and how many were thinking.
        self._counted: dict[str, tuple[int, int]] = {}
        self._count_at = 0.0
        self._progress: calling.Progress | None = None

    def wake(self) -> None:
        self._woken.set()

    def count_again(self, room: Room) -> None:
        self._counted.pop(room.id, None)

    async def run(self) -> None:
        """If it fails, as in an outage, the next move or `find` starts another."""
        try:
            # After a restart the outage must be on record first, or the open card would be lost.
            await in_thread(clock.beat)
            async with relay.following(subject_of("round", self._id)):
                await self._call_every_card()
        finally:
            del _callers[self._id]

    async def _call_every_card(self) -> None:
        look_at = time.time()
        while True:
            self._woken.clear()
            # After a stall, the moves that were held up with us get their turn first.
            heard = datetime.fromtimestamp(min(look_at, time.time() - writer.waited()), UTC)
            progress = await in_thread(calling.advance, self._id, heard)
            if progress is None:
                return news.CALL_HEARD.tell_here((self._id, ""))
            here = [room for room in rooms.values() if room.round == self._id]
            await self._tell(progress, here)
            look_at = _next_look(progress.call)
            await asyncio.sleep(REST_A_ROOM * len(here))
            with suppress(TimeoutError):
                async with asyncio.timeout(look_at - time.time()):
                    await self._woken.wait()

    async def _tell(self, progress: calling.Progress, here: list[Room]) -> None:
        call, before = progress.call, self._call
        if any(room.is_behind(call) for room in here) or call != before:
            seed, runs = await in_thread(_read, self._id)
            for room in here:
                if room.is_behind(call):
                    room.advance(snapshot.at_call(room.duel, call, *runs[room.id]))
            is_new = call.is_open and (before is None or call.called > before.called)
            message = {"type": "called", "card": replays_of(seed).cards[call.n]}
            text = encode(message | call_as_seen(call, time.time())) if is_new else ""
            news.CALL_HEARD.tell_here((self._id, text))
            self._call, self._progress = call, progress
        elif time.monotonic() >= self._count_at:
            self._count(progress, here)

    def _count(self, progress: calling.Progress, here: list[Room]) -> None:
        """Those who have placed the open card are told how many have not."""
        self._count_at = time.monotonic() + COUNT_A_ROOM * len(here)
        count = n, players = progress.call.n, progress.thinking
        text = encode({"type": "thinking", "n": n, "players": players})
        for room in here:
            if room.duel.seats[0].run.placed > n and self._counted.get(room.id) != count:
                self._counted[room.id] = count
                room.tell_players(text)
        if progress != self._progress:
            self._progress = progress
            news.CALL_HEARD.tell_here((self._id, ""))


def wake(round_id: str) -> None:
    if round_id not in _callers:
        _callers[round_id] = Caller(round_id)
        loop.spawn(_callers[round_id].run())
    _callers[round_id].wake()


def on_entry_changed(duel: Snapshot) -> None:
    """A move, or the end of a run, may be the last that a call waits for."""
    if duel.call and duel.round and not duel.revealed and loop.running:
        wake(duel.round)


def on_socket(room: Room) -> None:
    """A page that was reloaded while it waited has not heard how many are thinking."""
    if room.round and room.round in _callers:
        _callers[room.round].count_again(room)


async def find() -> None:
    for round_id in await in_thread(calling.in_play):
        wake(round_id)


def _next_look(call: Call) -> float:
    now = time.time()
    if not call.is_open:
        return now
    if call.ends_at is None:
        return now + PAUSED_LOOK_SECONDS
    closes_at = call.ends_at + AFTER_GRACE.total_seconds() + 0.001
    return closes_at if now < closes_at < now + LOOK_SECONDS else now + LOOK_SECONDS


def _read(round_id: str) -> tuple[str, dict[str, tuple[str, str, int]]]:
    """The round's seed, and each entry's moves: far cheaper than a snapshot of each."""
    runs = Run.objects.filter(duel__round=round_id).values_list("duel", "cells", "times", "missed")
    return Round.objects.get(pk=round_id).seed, {row[0]: row[1:] for row in runs}
