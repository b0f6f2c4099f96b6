"""Database work that is cheaper together: all that is waiting goes in one call."""

import asyncio
import math
import threading
import time
from collections.abc import Callable, Sequence
from queue import SimpleQueue
from typing import Generic, TypeVar

from games.realtime.threads import reconnecting

T = TypeVar("T")
Item = TypeVar("Item")

# The loop's timers count whole milliseconds.
_SHORTEST_REST_SECONDS = 0.001


class Batcher(Generic[Item, T]):
    """Hands all that is waiting to `work` in one call, on a thread of its own.

    `work` gives one result for each item, or the exception that this item alone should raise.
    `spacing` gives the least time from the start of one batch to that of the next, in seconds.
    """

    def __init__(
        self,
        name: str,
        work: Callable[[list[Item]], Sequence[T | Exception]],
        most: int,
        spacing: Callable[[], float] = lambda: 0,
    ) -> None:
        self._thread = threading.Thread(target=self._do_batches, name=name, daemon=True)
        self._to_do = SimpleQueue[tuple[asyncio.AbstractEventLoop, list[Item]]]()
        self._work, self._most, self._spacing = work, most, spacing
        self._waiting: list[tuple[Item, asyncio.Future[T]]] = []
        self._batch: list[tuple[Item, asyncio.Future[T]]] = []
        self.busy = False
        # When the first of the batch being worked on came, and the first of those waiting.
        self._working_since = self._waiting_since = 0.0
        self._began_at = self._failed_at = -math.inf

    def waited(self) -> float:
        """For how many seconds the oldest item has gone unanswered."""
        return time.monotonic() - self._working_since if self.busy else 0

    def failed_within(self, seconds: float) -> bool:
        """Whether the last batch failed as a whole, and so lately."""
        return time.monotonic() - self._failed_at < seconds

    def submit(self, item: Item) -> asyncio.Future[T]:
        loop = asyncio.get_running_loop()
        future: asyncio.Future[T] = loop.create_future()
        if not self._waiting:
            self._waiting_since = time.monotonic()
        self._waiting.append((item, future))
        if not self.busy:
            self._go_on(loop)
        return future

    # Callbacks and a bare thread: a task and an executor take three more turns of the loop a move.
    def _go_on(self, loop: asyncio.AbstractEventLoop) -> None:
        self.busy, self._working_since = bool(self._waiting), self._waiting_since
        if not self.busy:
            return
        rest = self._began_at + self._spacing() - time.monotonic()
        if rest >= _SHORTEST_REST_SECONDS and len(self._waiting) < self._most:
            loop.call_later(rest, self._begin, loop)
        else:
            self._begin(loop)

    def _begin(self, loop: asyncio.AbstractEventLoop) -> None:
        self._began_at = time.monotonic()
        self._batch, self._waiting = self._waiting[: self._most], self._waiting[self._most :]
        self._to_do.put((loop, [item for item, __ in self._batch]))
        if self._thread.ident is None:
            self._thread.start()

    def _do_batches(self) -> None:
        while True:
            self._do(*self._to_do.get())

    def _do(self, loop: asyncio.AbstractEventLoop, items: list[Item]) -> None:
        try:
            results = reconnecting(self._work, items)
            self._failed_at = -math.inf
        except Exception as error:
            results = [error] * len(items)
            self._failed_at = time.monotonic()
        loop.call_soon_threadsafe(self._end, loop, results)

    def _end(self, loop: asyncio.AbstractEventLoop, results: Sequence[T | Exception]) -> None:
        batch, self._batch = self._batch, []
        self._go_on(loop)
        for (__, future), result in zip(batch, results, strict=True):
            if future.done():
                continue
            if isinstance(result, Exception):
                future.set_exception(result)
            else:
                future.set_result(result)
