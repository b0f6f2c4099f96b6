"""This process's switchboard: news by topic, and the tasks that run beside the server."""

import asyncio
import contextvars
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

from games.refusals import Refusal

logger = logging.getLogger(__name__)

T = TypeVar("T")
Listener = Callable[[Any], None]
Chore = Callable[[], Awaitable[object]]


class Hub:
    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        # Set when there are other processes to tell.
        self.relay: Callable[[str, Any], None] | None = None
        self._listeners: dict[str, list[Listener]] = defaultdict(list)
        self._chores: list[tuple[float, Chore]] = []
        self._tasks: set[asyncio.Task[None]] = set()

    def on(self, topic: str, listener: Listener) -> None:
        """Call `listener` on the loop with all news of this topic, from any process."""
        self._listeners[topic].append(listener)

    def every(self, seconds: float, chore: Chore) -> None:
        """Run `chore` from the start, resting `seconds` after each turn, whatever goes wrong."""
        self._chores.append((seconds, chore))

    def start(self) -> None:
        if self.loop is None:
            self.loop = asyncio.get_event_loop()
            for seconds, chore in self._chores:
                self.spawn(self._repeat(seconds, chore))

    def post(self, topic: str, data: Any = None, *, here: Any = None) -> None:
        """Tell every process, from any thread. This one hears `here` instead, if given."""
        if self.loop:
            self.loop.call_soon_threadsafe(self._post, topic, data, data if here is None else here)

    def tell_others(self, topic: str, data: Any = None) -> None:
        if self.relay:
            self.relay(topic, data)

    def deliver(self, topic: str, data: Any = None) -> None:
        for listener in self._listeners[topic]:
            try:
                listener(data)
            except Exception:
                logger.exception("A listener to %r failed", topic)

    def spawn(self, work: Awaitable[object]) -> None:
        """Run `work` in the background, free of the language of whoever caused it."""
        loop = asyncio.get_event_loop()
        task = loop.create_task(_guarded(work), context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def call(self, work: Coroutine[Any, Any, T]) -> T:
        """Run `work` on the loop from a request's thread. Without a server, on one of its own."""
        if self.loop is None:
            return asyncio.run(work)
        return asyncio.run_coroutine_threadsafe(work, self.loop).result()

    def _post(self, topic: str, data: Any, here: Any) -> None:
        self.deliver(topic, here)
        self.tell_others(topic, data)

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
