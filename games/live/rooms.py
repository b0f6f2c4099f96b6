"""A room: this process's copy of one duel, and the sockets that follow it."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Protocol

from games import rules
from games.duels import snapshot
from games.duels.calls import Call
from games.duels.snapshot import Snapshot
from games.duels.visibility import Sight, called_as_seen, duel_as_seen, move_as_seen, sight_of
from games.models.duels import DUEL_ID
from games.runtime import threads
from games.runtime.batcher import Batcher
from games.runtime.census import census
from games.runtime.outbox import encode
from games.runtime.relay import subject_of


class Follower(Protocol):
    player_id: int | None
    acknowledged: int | None

    def push(self, text: str) -> None: ...

    def sit_down(self) -> None: ...


def _read(duel_ids: list[str]) -> list[Snapshot | Exception]:
    found = {duel.id: duel for duel in snapshot.load_many(duel_ids)}
    return [found.get(duel_id) or snapshot.no_such_duel() for duel_id in duel_ids]


_reader = Batcher(_read, threads.BACKGROUND, most=200)


class Room:
    __slots__ = ("_audiences", "_duel", "_turns", "_watching", "id", "visitors")

    def __init__(self, duel_id: str) -> None:
        self.id = duel_id
        self.visitors = 0
        self._duel: Snapshot | None = None
        # By viewer: the id of a player who is seated or has ended the same shared deal, or None
        # for everyone else. Each message is made once.
        self._audiences: dict[int | None, set[Follower]] = {}
        # Those that the census counts. A seat can change hands, when a guest signs in.
        self._watching: set[Follower] = set()
        self._turns: dict[int | None, asyncio.Lock] = defaultdict(asyncio.Lock)

    @property
    def is_loaded(self) -> bool:
        return self._duel is not None

    @property
    def duel(self) -> Snapshot:
        assert self._duel
        return self._duel

    @property
    def round(self) -> str | None:
        return self._duel.round if self._duel else None

    @property
    def watchers(self) -> int:
        return census.count(subject_of("duel", self.id))

    def turn(self, player_id: int | None) -> asyncio.Lock:
        """Held during a move, so that a batch has at most one move of a run."""
        return self._turns[self._viewer(player_id)]

    async def refresh(self) -> None:
        self.advance(await _reader.submit(self.id))

    def admit(self, follower: Follower) -> None:
        viewer = self._viewer(follower.player_id)
        self._audiences.setdefault(viewer, set()).add(follower)
        if self.duel.seat_of(viewer) is None:
            self._watching.add(follower)
            census.add(subject_of("duel", self.id), 1)
        else:
            follower.sit_down()

    def dismiss(self, follower: Follower) -> None:
        for audience in self._audiences.values():
            audience.discard(follower)
        if follower in self._watching:
            self._watching.remove(follower)
            census.add(subject_of("duel", self.id), -1)

    def duel_message(self, viewer: int | None) -> str:
        return encode(
            {"type": "duel", **duel_as_seen(self.duel, viewer), "watchers": self.watchers}
        )

    def tell_players(self, text: str) -> None:
        for seat in self.duel.seats:
            for follower in self._audiences.get(seat.player_id, ()):
                follower.push(text)

    def is_behind(self, call: Call) -> bool:
        return self.duel.call is not None and self.duel.call.version < call.version

    def add_move(self, seat: int, n: int, run: rules.Run) -> None:
        """Take in move `n`, the last of `run`, unless a fresh read has already brought it."""
        if self.duel.seats[seat].run.placed == n:
            self._duel = self.duel.with_run(seat, run)
            self._tell_move(seat, n)

    def advance(self, new: Snapshot) -> None:
        """Take in a reading of the duel, whichever order readings come in, and tell what is new."""
        old = self._duel
        if old is None:
            self._duel = new
            return
        merged, caught_up = (new if new.version >= old.version else old), old
        # Revealing a round changes no row of its entries, so their versions do not tell of it.
        merged = merged._replace(revealed=old.revealed or new.revealed, finishers=old.finishers)
        for before, after in zip(old.seats, new.seats, strict=False):
            longer = after.run if after.run.placed > before.run.placed else before.run
            merged = merged.with_run(before.number, longer)
            caught_up = caught_up.with_run(before.number, longer)
        is_new_card = False
        if old.call and new.call:
            # A call has a version of its own, for the same reason.
            merged = merged._replace(call=max(old.call, new.call, key=lambda call: call.version))
            is_new_card = new.call.called > old.call.called
            if is_new_card or merged.is_over:
                caught_up = caught_up._replace(call=merged.call)
        self._duel = merged
        if len(merged.seats) > len(old.seats):
            self._seat_newcomer(merged.seats[1].player_id)
        for seat in old.seats:
            if seat.state == "playing":
                for n in range(seat.run.placed, merged.seats[seat.number].run.placed):
                    self._tell_move(seat.number, n)
        if is_new_card:
            self._tell_call()
        if merged != caught_up:
            self._tell_change(caught_up)
        self.add_finishers(new.finishers)

    def add_finishers(self, player_ids: frozenset[int]) -> None:
        """These players have ended the same deal. Those of them who are watching now see it all."""
        if player_ids <= self.duel.finishers:
            return
        self._duel = self.duel._replace(finishers=self.duel.finishers | player_ids)
        for follower in [f for f in self._audiences.get(None, ()) if f.player_id in player_ids]:
            self._audiences[None].remove(follower)
            self._audiences.setdefault(follower.player_id, set()).add(follower)
            follower.push(self.duel_message(follower.player_id))

    def _viewer(self, player_id: int | None) -> int | None:
        is_known = self.duel.seat_of(player_id) or player_id in self.duel.finishers
        return player_id if is_known else None

    def _seat_newcomer(self, player_id: int) -> None:
        for follower in [f for f in self._audiences.get(None, ()) if f.player_id == player_id]:
            self.dismiss(follower)
            self.admit(follower)

    def _tell_move(self, number: int, n: int) -> None:
        duel = self.duel
        seat = duel.seats[number]
        # The mover first: for them this is the acknowledgement.
        for viewer in sorted(self._audiences, key=lambda viewer: viewer != seat.player_id):
            audience = self._audiences[viewer]
            if audience and (message := move_as_seen(duel, seat, n, viewer)):
                text = encode(message)
                for follower in audience:
                    follower.push(text)
                    if viewer == seat.player_id:
                        follower.acknowledged = n

    def _tell_call(self) -> None:
        for viewer, audience in self._audiences.items():
            if audience and (message := called_as_seen(self.duel, viewer)):
                text = encode(message)
                for follower in audience:
                    follower.push(text)

    def _tell_change(self, before: Snapshot) -> None:
        for viewer, audience in self._audiences.items():
            if audience and not self._looks_the_same(before, viewer):
                text = self.duel_message(viewer)
                for follower in audience:
                    follower.push(text)

    def _looks_the_same(self, before: Snapshot, viewer: int | None) -> bool:
        """Even a message that says nothing new would tell that a sealed run has ended."""
        if sight_of(self.duel, self.duel.seats[0], viewer) is not Sight.BEGUN:
            return False
        now = time.time()
        return duel_as_seen(before, viewer, now) == duel_as_seen(self.duel, viewer, now)


rooms: dict[str, Room] = {}


def checked(duel_id: str) -> str:
    if not DUEL_ID.fullmatch(duel_id):
        raise snapshot.no_such_duel()
    return duel_id


@asynccontextmanager
async def visiting(duel_id: str, *, fresh: bool) -> AsyncIterator[Room]:
    """The duel's room. It exists before the read, so that it misses no news."""
    room = rooms.get(duel_id) or rooms.setdefault(duel_id, Room(duel_id))
    room.visitors += 1
    try:
        if fresh or not room.is_loaded:
            await room.refresh()
        yield room
    finally:
        room.visitors -= 1
        if not room.visitors:
            del rooms[duel_id]
