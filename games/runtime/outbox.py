"""Sending to sockets in order, players before crowds."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import orjson

from games.runtime import loop

Send = Callable[[dict[str, Any]], Awaitable[None]]

# A few seconds of sending.
MAX_WAITING = 100_000


def encode(message: dict[str, Any]) -> str:
    return orjson.dumps(message).decode()


class Outbox:
    """One task sends for every socket. Daphne's `send` only buffers, so none holds it up."""

    def __init__(self, burst: int) -> None:
        self._burst = burst
        self._waiting: deque[tuple[Send, dict[str, Any]]] = deque()
        self._busy = False

    def is_full(self) -> bool:
        return len(self._waiting) >= MAX_WAITING

    def put(self, send: Send, event: dict[str, Any]) -> None:
        self._waiting.append((send, event))
        if not self._busy:
            self._busy = True
            loop.spawn(self._drain())

    def take_over(self, send: Send, former: "Outbox") -> None:
        """Move here what waits for one socket in its former outbox, so that it keeps its order."""
        if former is self:
            return
        for waiting in [waiting for waiting in former._waiting if waiting[0] is send]:
            former._waiting.remove(waiting)
            self.put(*waiting)

    async def _drain(self) -> None:
        sent = 0
        try:
            while self._waiting:
                send, event = self._waiting.popleft()
                # A socket that is closing raises, and must not cost the others their message.
                with suppress(Exception):
                    await send(event)
                sent += 1
                if sent % self._burst == 0:
                    await asyncio.sleep(0)
        finally:
            self._busy = False


to_players = Outbox(burst=1000)
# Watchers and the lobby come by the thousand, so moves get a turn between bursts. A move
# takes several turns of the loop, and waits for a burst at each.
to_crowd = Outbox(burst=15)
