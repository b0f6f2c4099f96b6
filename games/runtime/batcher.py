"""Database work that is cheaper together: all that is waiting goes in one call."""

import asyncio
import math
import time
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from games.runtime import loop
from games.runtime.pool import ThreadQueue
from games.runtime.threads import in_thread

T = TypeVar("T")
Item = TypeVar("Item")

# The loop's timers count whole milliseconds.
_SHORTEST_REST_SECONDS = 0.001


class _Waiting(NamedTuple, Generic[Item, T]):
    item: Item
    since: float
    result: asyncio.Future[T]


class Batcher(Generic[Item, T]):
    """Hands all that is waiting to `work` in one call, and makes one call at a time.

    `work` gives one result for each item, or the exception that this item alone should raise.
    `spacing` gives the least time from the start of one batch to that of the next, in seconds.
    """

    def __init__(
        self,
        work: Callable[[list[Item]], Sequence[T | Exception]],
        queue: ThreadQueue,
        most: int,
        spacing: Callable[[], float] = lambda: 0,
    ) -> None:
        self._work, self._queue, self._most, self._spacing = work, queue, most, spacing
        # An item stays here until it is answered.
        self._waiting: list[_Waiting[Item, T]] = []
        self._began_at = self._failed_at = -math.inf

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def waited(self) -> float:
        """For how many seconds the oldest item has gone unanswered."""
        return time.monotonic() - self._waiting[0].since if self._waiting else 0

    def failed_within(self, seconds: float) -> bool:
        """Whether the last batch failed as a whole, and so lately."""
        return time.monotonic() - self._failed_at < seconds

    def submit(self, item: Item) -> asyncio.Future[T]:
        if not self._waiting:
            loop.spawn(self._do_all())
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Waiting(item, time.monotonic(), result))
        return result

    async def _do_all(self) -> None:
        while self._waiting:
            rest = self._began_at + self._spacing() - time.monotonic()
            if rest >= _SHORTEST_REST_SECONDS and len(self._waiting) < self._most:
                await asyncio.sleep(rest)
            batch = self._waiting[: self._most]
            results = await self._do([waiting.item for waiting in batch])
            del self._waiting[: len(batch)]
            for waiting, result in zip(batch, results, strict=True):
                if waiting.result.done():
                    continue
                if isinstance(result, Exception):
                    waiting.result.set_exception(result)
                else:
                    waiting.result.set_result(result)

    async def _do(self, items: list[Item]) -> Sequence[T | Exception]:
        self._began_at = time.monotonic()
        try:
            results = await in_thread(self._work, items, queue=self._queue)
        except Exception as error:
            self._failed_at = time.monotonic()
            return [error] * len(items)
        self._failed_at = -math.inf
        return results
