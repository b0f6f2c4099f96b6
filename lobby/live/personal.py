"""What is live for one player alone: their unread notices and, in the lobby, their own duels."""

import asyncio
from typing import NamedTuple, Protocol

from django.template.loader import render_to_string
from django.utils import translation

from games.core.objects import Json
from games.models import Notice, NoticeKind, Player
from games.runtime import in_thread, threads
from games.runtime.outbox import encode
from lobby.inbox import notices
from lobby.tables import fragments, mine, offers

TO_LEAVE_SECONDS = 0.3


class Place(NamedTuple):
    """What a message depends on, besides its player."""

    language: str
    in_lobby: bool
    at_duel: str | None


class Reader(Protocol):
    player: Player | None

    @property
    def place(self) -> Place: ...

    def push(self, text: str) -> None: ...


class PersonalNews:
    def __init__(self) -> None:
        # By player: their pages, and what each was last sent.
        self._readers: dict[int, dict[Reader, str]] = {}
        self._stale: dict[int, None] = {}
        self._called = asyncio.Event()

    def changed(self, player_id: int) -> None:
        if player_id in self._readers:
            self._stale[player_id] = None
            self._called.set()

    def duels_changed(self, player_id: int) -> None:
        """A table lists no duels, and whoever has just sat down is about to leave for one."""
        if self._is_away_from_tables(player_id):
            asyncio.get_running_loop().call_later(TO_LEAVE_SECONDS, self._if_still_away, player_id)

    def _if_still_away(self, player_id: int) -> None:
        if self._is_away_from_tables(player_id):
            self.changed(player_id)

    def _is_away_from_tables(self, player_id: int) -> bool:
        return any(not reader.place.at_duel for reader in self._readers.get(player_id, ()))

    def all_changed(self, __: object = None) -> None:
        for player_id in self._readers:
            self.changed(player_id)

    def admit(self, reader: Reader) -> None:
        if reader.player:
            self._readers.setdefault(reader.player.pk, {})[reader] = ""
            self.changed(reader.player.pk)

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
        places = {reader.place: reader.player for reader in readers}
        for place, player in places.items():
            assert player
            text = encode(await in_thread(_message, player, place, queue=threads.NEWS))
            for reader, last in readers.items():
                if reader.place == place and text != last:
                    readers[reader] = text
                    reader.push(text)


def _message(player: Player, place: Place) -> Json:
    message: Json = {"type": "inbox", "unread": notices.unread(player.pk), "latest": None}
    with translation.override(place.language):
        if message["unread"] and (newest := notices.newest(player.pk)):
            message["latest"] = _latest(player, newest, place)
        if place.in_lobby:
            own = mine.in_the_lobby(player)
            message["lists"] = fragments.for_pushing({"mine": own})
            # The socket's copy is as old as the page, and a rating may have moved since.
            message["viewer"] = offers.viewer_facts(
                Player.objects.filter(pk=player.pk).first(), own.played
            )
    return message


def _latest(player: Player, notice: Notice, place: Place) -> Json:
    told: Json = {"id": notice.pk, "kind": notice.kind, "duel": notice.duel_id}
    told["link"] = notices.link_of(notice)
    # A table says for itself what happens at it, but for a declined invitation.
    if not place.at_duel or notice.duel_id != place.at_duel or notice.kind == NoticeKind.DECLINED:
        [item] = notices.items(player, [notice])
        told["html"] = render_to_string("inbox/_toast.html", {"notice": item})
    return told


personal = PersonalNews()
