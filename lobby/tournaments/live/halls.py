"""A hall is everyone in this process who follows one tournament."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from games.core.refusals import Refusal
from games.runtime import in_thread, loop
from lobby.tournaments.live.messages import Source, Told, Word

logger = logging.getLogger(__name__)

BROADCAST_SECONDS = 1
# Between two turns, so that a crowd that is arriving is welcomed in batches.
_REST_SECONDS = 0.05

_halls: dict[str, "Hall"] = {}


class Listener(Protocol):
    told: Told

    def push(self, text: str) -> None: ...


class Hall:
    def __init__(self, tournament_id: str) -> None:
        self._id = tournament_id
        self._source = Source(tournament_id)
        # Each with the time at which it last had the broadcast.
        self._listeners: dict[Listener, float] = {}
        self._newcomers: set[Listener] = set()
        self._changed = self._renamed = self._call_changed = False
        # By round: a first call can be heard before the round's start has been read.
        self._early: dict[str, str] = {}
        self._woken = asyncio.Event()
        self._next_second = 0.0

    def admit(self, listener: Listener) -> None:
        self._listeners.setdefault(listener, 0)
        self._newcomers.add(listener)
        self._woken.set()

    def dismiss(self, listener: Listener) -> None:
        self._listeners.pop(listener, None)

    def changed(self) -> None:
        self._changed = True
        self._woken.set()

    def hear_call(self, round_id: str, called: str) -> None:
        """Programs get the new card, and our own pages the whole broadcast, with no delay."""
        if round_id != self._source.round_in_play:
            if called:
                self._early[round_id] = called
            return
        for listener in self._listeners:
            if called and listener.told.view == "api":
                listener.push(called)
        self._call_changed = True
        self._woken.set()

    def renamed(self) -> None:
        self._renamed = True

    async def run(self) -> None:
        try:
            while self._listeners:
                self._woken.clear()
                try:
                    await self._turn()
                except Exception as error:
                    # A refusal is an outage, which is logged already. The next second tries again.
                    if not isinstance(error, Refusal):
                        logger.exception("Tournament %s could not be broadcast", self._id)
                    self._next_second = time.monotonic() + BROADCAST_SECONDS
                await asyncio.sleep(_REST_SECONDS)
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._next_second - time.monotonic()):
                        await self._woken.wait()
        finally:
            del _halls[self._id]

    async def _turn(self) -> None:
        """Newcomers are told at once, and the rest each second or when there is urgent news."""
        new_second = time.monotonic() >= self._next_second
        call_changed, self._call_changed = self._call_changed, False
        everyone = new_second or self._changed or call_changed
        chosen = list(self._listeners if everyone else self._newcomers)
        afresh = new_second and self._renamed
        self._newcomers, self._changed, self._renamed = set(), False, self._renamed and not afresh
        if new_second or call_changed:
            self._source.forget_broadcast()
        await in_thread(self._source.read, afresh)
        early, self._early = self._early, {}
        await self._tell(chosen, self._source.entries)
        await self._tell(chosen, self._source.changes)
        for round_id, called in early.items():
            if round_id == self._source.round_in_play:
                self.hear_call(round_id, called)
        rested = time.monotonic() - BROADCAST_SECONDS
        due = [
            one
            for one in chosen
            if self._listeners.get(one, rested) <= rested
            or (call_changed and one.told.view != "api")
        ]
        for listener in await self._tell(due, self._source.broadcast):
            self._listeners[listener] = time.monotonic()
        if new_second:
            self._next_second = time.monotonic() + BROADCAST_SECONDS

    async def _tell(
        self, listeners: list[Listener], word: Callable[[list[Told]], list[Word]]
    ) -> list[Listener]:
        """Gives those who were sent something."""
        worded = await in_thread(word, [listener.told for listener in listeners])
        sent = []
        for listener, (told, text) in zip(listeners, worded, strict=True):
            listener.told = told
            if text and listener in self._listeners:
                sent.append(listener)
                listener.push(text)
        return sent


def admit(tournament_id: str, listener: Listener) -> Hall:
    if tournament_id not in _halls:
        _halls[tournament_id] = Hall(tournament_id)
        loop.spawn(_halls[tournament_id].run())
    _halls[tournament_id].admit(listener)
    return _halls[tournament_id]


def on_changed(tournament_id: str) -> None:
    if hall := _halls.get(tournament_id):
        hall.changed()


def on_call(news: tuple[str, str]) -> None:
    for hall in _halls.values():
        hall.hear_call(*news)


def on_player_changed(__: int) -> None:
    """A new name, a ban or its lifting changes the standings, and no tournament's version."""
    for hall in _halls.values():
        hall.renamed()
