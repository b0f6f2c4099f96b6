"""The lists that everyone in the lobby sees: changes are merged, and rendered once a language."""

import asyncio
from collections.abc import Iterable

from django.utils import translation

from games.live.consumer import Consumer
from games.runtime import in_thread, threads
from games.runtime.outbox import encode
from lobby.tables.shared_rows import shared_rows

# The pause after an update grows with the crowd, so that sending takes a bounded share of the loop.
LEAST_REST_SECONDS = 0.5
VIEWERS_A_SECOND = 1000

Lists = dict[str, str]


class SharedLists:
    def __init__(self) -> None:
        # By language: those who hold `_shown`, and what that is.
        self._viewers: dict[str, set[Consumer]] = {}
        self._shown: dict[str, Lists] = {}
        self._newcomers: set[Consumer] = set()
        self._stale = asyncio.Event()

    def changed(self, __: object = None) -> None:
        self._stale.set()

    def admit(self, socket: Consumer) -> None:
        self._newcomers.add(socket)
        self.changed()

    def dismiss(self, socket: Consumer) -> None:
        self._newcomers.discard(socket)
        self._viewers.get(socket.language, set()).discard(socket)

    async def update(self) -> None:
        """Wait for a change, and tell it. A list that reads the same is not sent."""
        await self._stale.wait()
        await asyncio.sleep(shared_rows.rest())
        self._stale.clear()
        # One who comes during the read may hold a newer page, and waits for the next.
        newcomers = set(self._newcomers)
        languages = {language for language, viewers in self._viewers.items() if viewers}
        languages.update(socket.language for socket in newcomers)
        if not languages:
            return
        try:
            rendered = await in_thread(_render, languages, queue=threads.NEWS)
        except Exception:
            self.changed()
            raise
        newcomers &= self._newcomers
        self._newcomers -= newcomers
        for language, lists in rendered.items():
            self._tell(language, lists, {s for s in newcomers if s.language == language})
        await asyncio.sleep(sum(map(len, self._viewers.values())) / VIEWERS_A_SECOND)

    def _tell(self, language: str, lists: Lists, newcomers: set[Consumer]) -> None:
        viewers, shown = self._viewers.setdefault(language, set()), self._shown.get(language, {})
        _push(viewers, {name: rows for name, rows in lists.items() if rows != shown.get(name)})
        _push(newcomers, lists)
        viewers |= newcomers
        self._shown[language] = lists


def _render(languages: set[str]) -> dict[str, Lists]:
    rendered = {}
    for language in languages:
        with translation.override(language):
            rendered[language] = shared_rows.latest().rows
    return rendered


def _push(sockets: Iterable[Consumer], lists: Lists) -> None:
    if lists:
        text = encode({"type": "lists", "lists": lists})
        for socket in sockets:
            socket.push(text)


shared = SharedLists()
