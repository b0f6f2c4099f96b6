"""Database work for the event loop, on a few threads that each keep their connection."""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar, TypeVarTuple

from django.db import connection

from games.core.refusals import Refusal
from games.core.storage import OUTAGE
from games.realtime.hub import hub

logger = logging.getLogger(__name__)

T = TypeVar("T")
Item = TypeVar("Item")
Args = TypeVarTuple("Args")

_QUIET_SECONDS = 10
_quiet_until = 0.0


class Lane:
    """A queue of its own, so that one kind of work never waits behind another."""

    def __init__(self, name: str, threads: int = 1) -> None:
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)

    async def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """`work` must be safe to repeat: it is tried again once on a new connection."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads, reconnecting, work, *args)


class Batcher(Generic[Item, T]):
    """Hands all that is waiting to `work` in one call, with no added delay.

    `work` gives one result for each item, or the exception that this item alone should raise.
    """

    def __init__(
        self, name: str, work: Callable[[list[Item]], Sequence[T | Exception]], most: int
    ) -> None:
        self._lane = Lane(name)
        self._work = work
        self._most = most
        self._waiting: list[tuple[Item, asyncio.Future[T]]] = []
        self.busy = False
        # When the first of the batch being worked on came, and the first of those waiting.
        self._working_since = self._waiting_since = 0.0
        self._failed_at = -math.inf

    def waited(self) -> float:
        """For how many seconds the oldest item has gone unanswered."""
        return time.monotonic() - self._working_since if self.busy else 0

    def failed_within(self, seconds: float) -> bool:
        """Whether the last batch failed as a whole, and so lately."""
        return time.monotonic() - self._failed_at < seconds

    def submit(self, item: Item) -> asyncio.Future[T]:
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        if not self._waiting:
            self._waiting_since = time.monotonic()
        self._waiting.append((item, future))
        if not self.busy:
            self.busy, self._working_since = True, self._waiting_since
            hub.spawn(self._drain())
        return future

    async def _drain(self) -> None:
        try:
            while batch := self._waiting[: self._most]:
                del self._waiting[: self._most]
                self._working_since = self._waiting_since
                try:
                    results = await self._lane.run(self._work, [item for item, __ in batch])
                    self._failed_at = -math.inf
                except Exception as error:
                    results = [error] * len(batch)
                    self._failed_at = time.monotonic()
                for (__, future), result in zip(batch, results, strict=True):
                    if future.done():
                        continue
                    if isinstance(result, Exception):
                        future.set_exception(result)
                    else:
                        future.set_result(result)
        finally:
            self.busy = False


def reconnecting(work: Callable[[*Args], T], *args: *Args) -> T:
    try:
        return work(*args)
    except OUTAGE:
        connection.close()
    try:
        return work(*args)
    except OUTAGE as error:
        connection.close()
        raise outage(error) from None


def outage(error: Exception) -> Refusal:
    """The answer while the database is down. It is logged now and then, not at every request."""
    global _quiet_until
    if time.monotonic() >= _quiet_until:
        _quiet_until = time.monotonic() + _QUIET_SECONDS
        logger.error("The database does not answer: %s", str(error).partition("\n")[0])
    return Refusal("unavailable", retry_after=1)


in_database = Lane("database", threads=2).run
in_background = Lane("background").run
