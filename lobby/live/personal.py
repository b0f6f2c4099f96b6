"""What is live for one player alone: their unread notices and, in the lobby, their own duels."""

import asyncio
from collections.abc import Iterable
from typing import Protocol

from django.template.loader import render_to_string
from django.utils import translation

from games.core.objects import Json
from games.models import Player
from games.realtime.lines import in_spare_time
from games.realtime.outbox import encode
from lobby.inbox import notices
from lobby.tables import fragments, mine, offers


class Reader(Protocol):
    player: Player | None
    language: str
    in_lobby: bool

    def push(self, text: str) -> None: ...


class PersonalNews:
    def __init__(self) -> None:
        # By player: their pages, and what each was last sent.
        self._readers: dict[int, dict[Reader, str]] = {}
        self._stale: dict[int, None] = {}
        self._called = asyncio.Event()

    def changed(self, player_ids: Iterable[int]) -> None:
        self._stale.update((pk, None) for pk in player_ids if pk in self._readers)
        if self._stale:
            self._called.set()

    def all_changed(self, __: object = None) -> None:
        self.changed(self._readers)

    def admit(self, reader: Reader) -> None:
        if reader.player:
            self._readers.setdefault(reader.player.pk, {})[reader] = ""
            self.changed([reader.player.pk])

    def dismiss(self, reader: Reader) -> None:
        if reader.player and reader in (readers := self._readers.get(reader.player.pk, {})):
            del readers[reader]
            if not readers:
                del self._readers[reader.player.pk]

    async def update(self) -> None:
        """Wait for a change, then tell each player that one concerns, longest waiting first."""
        await self._called.wait()
        while self._stale:
            del self._stale[player_id := next(iter(self._stale))]
            await self._tell(player_id)
        self._called.clear()

    async def _tell(self, player_id: int) -> None:
        readers = self._readers.get(player_id, {})
        pages = {(reader.language, reader.in_lobby): reader.player for reader in readers}
        for page, player in pages.items():
            assert player
            text = encode(await in_spare_time(_message, player, *page))
            for reader, last in readers.items():
                if (reader.language, reader.in_lobby) == page and text != last:
                    readers[reader] = text
                    reader.push(text)


def _message(player: Player, language: str, in_lobby: bool) -> Json:
    message: Json = {"type": "inbox", "unread": notices.unread(player.pk), "latest": None}
    with translation.override(language):
        if message["unread"] and (latest := notices.latest(player)):
            message["latest"] = {
                "id": latest[0].id,
                "kind": latest[0].kind,
                "duel": latest[0].duel_id,
                "link": latest[0].link,
                "html": render_to_string("inbox/_toast.html", {"notice": latest[0]}),
            }
        if in_lobby:
            own = mine.in_the_lobby(player)
            message["lists"] = fragments.for_pushing({"mine": own})
            # The socket's copy is as old as the page, and a rating may have moved since.
            viewer = Player.objects.filter(pk=player.pk).first()
            message["viewer"] = offers.viewer_facts(viewer, own.played)
    return message


personal = PersonalNews()
