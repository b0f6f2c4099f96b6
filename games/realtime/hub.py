"""This process's event loop, and the tasks that run on it beside the server."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

from games.core.refusals import Refusal

logger = logging.getLogger(__name__)

T = TypeVar("T")
Chore = Callable[[], Awaitable[object]]


class Hub:
    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        # Set when there are other processes to tell.
        self.relay: Callable[[str, Any, str], None] | None = None
        self._chores: list[tuple[float, Chore]] = []
        self._tasks: set[asyncio.Task[None]] = set()

    def every(self, seconds: float, chore: Chore) -> None:
        """Run `chore` from the start, resting `seconds` after each turn, whatever goes wrong."""
        self._chores.append((seconds, chore))

    def start(self) -> None:
        if self.loop is None:
            self.loop = asyncio.get_event_loop()
            for seconds, chore in self._chores:
                self.spawn(self._repeat(seconds, chore))

    def spawn(self, work: Awaitable[object]) -> asyncio.Task[None]:
        """Run `work` in the background, free of the language of whoever caused it."""
        loop = asyncio.get_event_loop()
        task = loop.create_task(_guarded(work), context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def call(self, work: Coroutine[Any, Any, T]) -> T:
        """Run `work` on the loop from a request's thread. Without a server, on one of its own."""
        if self.loop is None:
            return asyncio.run(work)
        return asyncio.run_coroutine_threadsafe(work, self.loop).result()

    @staticmethod
    async def _repeat(seconds: float, chore: Chore) -> None:
        while True:
            await _guarded(chore())
            await asyncio.sleep(seconds)


async def _guarded(work: Awaitable[object]) -> None:
    try:
        await work
    except Refusal:
        pass  # Nobody is there to be told, and an outage is logged where it is met.
    except Exception:
        logger.exception("A background task failed")


hub = Hub()
