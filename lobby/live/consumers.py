"""The sockets that carry a player's inbox. A page opens one: the lobby's, a table's or its own."""

import asyncio

from games.core.objects import Json
from games.live.consumer import Consumer
from games.live.table_consumer import TableConsumer
from games.models.duels import DUEL_ID
from games.runtime import in_thread, loop
from lobby.inbox import notices
from lobby.live.personal import Place, personal
from lobby.live.shared import shared


class _WithInbox(Consumer):
    in_lobby = False
    at_duel: str | None = None
    _marking: asyncio.Task[None] | None = None

    @property
    def place(self) -> Place:
        return Place(self.language, self.in_lobby, self.at_duel)

    async def connect(self) -> None:
        self.cleanup.callback(personal.dismiss, self)
        await super().connect()

    async def receive_json(self, content: Json) -> None:
        match content:
            case {"type": "read", "duel": str(duel_id)} if DUEL_ID.fullmatch(duel_id):
                await self._mark_read(duel_id)
            case _:
                await super().receive_json(content)

    async def _mark_read(self, duel_id: str) -> None:
        """One at a time, and the next move does not wait for it."""
        if self._marking:
            await self._marking
        if self.player_id is not None:
            self._marking = loop.spawn(in_thread(notices.mark_duel_read, self.player_id, duel_id))


class InboxConsumer(_WithInbox):
    async def connect(self) -> None:
        await super().connect()
        personal.admit(self)

    async def receive_json(self, content: Json) -> None:
        if content.get("type") == "sync":
            personal.admit(self)
        else:
            await super().receive_json(content)


class LobbyConsumer(InboxConsumer):
    in_lobby = True

    async def connect(self) -> None:
        await super().connect()
        shared.admit(self)
        self.cleanup.callback(shared.dismiss, self)


class TableAndInboxConsumer(_WithInbox, TableConsumer):
    """A table's socket, which also carries the inbox once it is asked to."""

    async def receive_json(self, content: Json) -> None:
        kind = content.get("type")
        if kind == "inbox" or (kind == "sync" and self.at_duel):
            self.at_duel = self.room.id
            personal.admit(self)
        if kind != "inbox":
            await super().receive_json(content)
