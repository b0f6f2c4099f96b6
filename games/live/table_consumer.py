"""The socket at /ws/duels/<id>/."""

import time

from games import duels
from games.core.objects import Json
from games.core.refusals import Refusal
from games.duels.visibility import called_as_seen, move_as_seen
from games.live import callers, referee, rooms
from games.live.consumer import Consumer
from games.runtime import in_thread, threads
from games.runtime.outbox import to_players


class TableConsumer(Consumer):
    # The last of this player's moves that the room has sent to this socket.
    acknowledged: int | None = None
    queue = threads.SOCKETS

    async def connect(self) -> None:
        duel_id = rooms.checked(self.scope["url_route"]["kwargs"]["duel_id"])
        await self.follow("duel", duel_id)
        self.room = await self.cleanup.enter_async_context(rooms.visiting(duel_id, fresh=True))
        if self.room.duel.round and not self.room.duel.revealed:
            await self.follow("round", self.room.duel.round)
            if self.room.duel.shared and not self.room.duel.seat_of(self.player_id):
                # Their own run may have ended in another process before we followed the round.
                await self.room.refresh()
        await self.accept()
        self.room.admit(self)
        self.cleanup.callback(self.room.dismiss, self)
        self._push_duel()
        if called := called_as_seen(self.room.duel, self.player_id):
            await self.send_json(called)
            callers.on_socket(self.room)

    def sit_down(self) -> None:
        to_players.take_over(self.base_send, self.outbox)
        self.outbox = to_players

    async def receive_json(self, content: Json) -> None:
        match content.get("type"):
            case "place":
                await self._place(content.get("n"), content.get("cell"))
                # Our page says how many it shows, and so need not ping while it plays.
                if content.get("watchers", self.room.watchers) != self.room.watchers:
                    await self._pong()
            case "ping":
                await self._pong()
            case "sync":
                await self.room.refresh()
                self._push_duel()
            case "start" | "finish" as verb:
                await self._start_or_finish(verb)
            case _:
                await super().receive_json(content)

    async def _pong(self) -> None:
        await self.send_json({"type": "pong", "watchers": self.room.watchers})

    async def _place(self, n: object, cell: object) -> None:
        self.acknowledged = None
        seat, number = await referee.place(self.room, self.player_id, n, cell, time.time())
        if self.acknowledged != number:
            # A repeat: the room told everyone the first time.
            placement = move_as_seen(self.room.duel, seat, number, self.player_id)
            assert placement
            await self.send_json(placement)

    async def _start_or_finish(self, verb: str) -> None:
        if self.player is None:
            raise Refusal("not_seated")
        known = self.room.duel.version
        if verb == "start":
            duel = await self.in_turn(duels.start, self.room.id, self.player, queue=threads.GAMES)
        else:
            duel = await in_thread(duels.finish, self.room.id, self.player)
        self.room.advance(duel)
        if self.room.duel.version == known:
            # Nothing changed, so the room said nothing: a repeat still gets its answer.
            self._push_duel()

    def _push_duel(self) -> None:
        self.push(self.room.duel_message(self.player_id))
