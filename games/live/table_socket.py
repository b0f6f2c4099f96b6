"""The socket at /ws/duels/<id>/."""

import time
from functools import partial

from games import duels
from games.core.objects import Json
from games.core.pools import Pool
from games.core.refusals import Refusal
from games.duels.visibility import move_as_seen
from games.live import referee, rooms
from games.live.sockets import Socket
from games.realtime.outbox import encode, to_players
from games.realtime.threads import in_database


class TableSocket(Socket):
    # The last of this player's moves that the room has sent to this socket.
    acknowledged: int | None = None
    pool = Pool.SOCKETS

    async def join(self, route: dict[str, str]) -> None:
        self.room = await rooms.enter(route["duel_id"], fresh=True)
        if self.room.duel.seat_of(self.player_id):
            self.outbox = to_players

    def sit_down(self) -> None:
        to_players.take_over(self._send, self.outbox)
        self.outbox = to_players

    def welcome(self) -> None:
        self.room.admit(self)
        self._push_duel()

    def leave(self) -> None:
        self.room.dismiss(self)
        rooms.leave(self.room)

    def pong(self) -> Json:
        return {"type": "pong", "watchers": self.room.watchers}

    async def hear(self, message: Json) -> None:
        match message.get("type"):
            case "place":
                await self._place(message.get("n"), message.get("cell"))
                # Our page says how many it shows, and so need not ping while it plays.
                if "watchers" in message and message["watchers"] != self.room.watchers:
                    self.push(encode(self.pong()))
            case "sync":
                await self.room.refresh()
                self._push_duel()
            case "start" | "finish" as verb:
                await self._start_or_finish(verb)
            case _:
                await super().hear(message)

    async def _place(self, n: object, cell: object) -> None:
        self.acknowledged = None
        seat, number = await referee.place(self.room, self.player_id, n, cell, time.time())
        if self.acknowledged != number:
            # A repeat: the room told everyone the first time.
            placement = move_as_seen(self.room.duel, seat, number, self.player_id)
            assert placement
            self.push(encode(placement))

    async def _start_or_finish(self, verb: str) -> None:
        if self.player is None:
            raise Refusal("not_seated")
        known = self.room.duel.version
        if verb == "start":
            start = partial(duels.start, self.room.id, self.player)
            changed = await self.in_turn(Pool.STARTS, start)
        else:
            changed = await in_database(duels.finish, self.room.id, self.player)
        self.room.advance(changed)
        if self.room.duel.version == known:
            # Nothing changed, so the room said nothing: a repeat still gets its answer.
            self._push_duel()

    def _push_duel(self) -> None:
        self.push(self.room.duel_message(self.player_id))
