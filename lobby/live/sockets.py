"""The sockets that carry a player's inbox. A page opens one: the lobby's, a table's or its own."""

import asyncio

from games.core.objects import Json
from games.live.sockets import Socket
from games.live.table_socket import TableSocket
from games.models.duels import DUEL_ID
from games.realtime.hub import hub
from games.realtime.threads import in_background
from lobby.inbox import notices
from lobby.live.personal import Page, personal
from lobby.live.shared import shared


class _WithInbox(Socket):
    in_lobby = False
    at_duel: str | None = None
    _marking: asyncio.Task[None] | None = None

    @property
    def page(self) -> Page:
        return Page(self.language, self.in_lobby, self.at_duel)

    def leave(self) -> None:
        super().leave()
        personal.dismiss(self)

    async def hear(self, message: Json) -> None:
        match message:
            case {"type": "read", "duel": str(duel_id)} if DUEL_ID.fullmatch(duel_id):
                await self._mark_read(duel_id)
            case _:
                await super().hear(message)

    async def _mark_read(self, duel_id: str) -> None:
        """One at a time, and the next move does not wait for it."""
        if self._marking:
            await self._marking
        if self.player_id is not None:
            marking = in_background(notices.mark_duel_read, self.player_id, duel_id)
            self._marking = hub.spawn(marking)


class InboxSocket(_WithInbox):
    def welcome(self) -> None:
        personal.admit(self)

    async def hear(self, message: Json) -> None:
        if message.get("type") == "sync":
            personal.admit(self)
        else:
            await super().hear(message)


class LobbySocket(InboxSocket):
    in_lobby = True

    def welcome(self) -> None:
        super().welcome()
        shared.admit(self)

    def leave(self) -> None:
        super().leave()
        shared.dismiss(self)


class TableAndInboxSocket(_WithInbox, TableSocket):
    """A table's socket, which also carries the inbox once it is asked to."""

    async def hear(self, message: Json) -> None:
        kind = message.get("type")
        if kind == "inbox" or (kind == "sync" and self.at_duel):
            self.at_duel = self.room.id
            personal.admit(self)
        if kind != "inbox":
            await super().hear(message)
