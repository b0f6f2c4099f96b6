"""A pool of threads, with a bounded queue for each priority."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple, TypeVar

from games.core.refusals import Refusal
from games.runtime import metrics

T = TypeVar("T")

# Work that has run this long is taken to be waiting for something, and lets the next one start.
SLOW_SECONDS = 0.25
RETRY_SECONDS = 3


class Busy(Refusal):
    """The work was not begun: its queue was full, it waited too long, or its client has gone."""

    def __init__(self) -> None:
        super().__init__("unavailable", retry_after=RETRY_SECONDS)


class Client(NamedTuple):
    """Who waits for some work."""

    address: str = ""
    is_gone: Callable[[], bool] = lambda: False


class _Call(NamedTuple):
    work: Callable[[], Any]
    client: Client
    since: float
    result: asyncio.Future[Any]


class ThreadQueue:
    """Addresses take turns in it, so that none holds up the others by asking for much."""

    def __init__(
        self, name: str, pool: "Pool", most: float = math.inf, patience: float = math.inf
    ) -> None:
        self.name, self.most, self.patience = name, most, patience
        self.length = 0
        self._pool = pool
        self._by_address: dict[str, deque[_Call]] = {}
        pool.queues.append(self)

    async def run(self, work: Callable[[], T], client: Client) -> T:
        if self.length >= self.most:
            metrics.dropped.labels(self.name, "full").inc()
            raise Busy
        call = _Call(work, client, time.monotonic(), asyncio.get_running_loop().create_future())
        self._by_address.setdefault(client.address, deque()).append(call)
        self.length += 1
        self._pool.hand_out()
        result: T = await call.result
        return result

    def waited(self) -> float:
        """For how many seconds the next in turn has waited."""
        calls = next(iter(self._by_address.values()), None)
        return time.monotonic() - calls[0].since if calls else 0

    def take(self) -> _Call | None:
        calls = self._by_address.pop(address := next(iter(self._by_address)))
        call = calls.popleft()
        self.length -= 1
        if calls:
            self._by_address[address] = calls
        return call if self._is_wanted(call) else None

    def drop_unwanted(self) -> None:
        self._by_address = {
            address: wanted
            for address, calls in self._by_address.items()
            if (wanted := deque(filter(self._is_wanted, calls)))
        }
        self.length = sum(map(len, self._by_address.values()))

    def _is_wanted(self, call: _Call) -> bool:
        """Refuses the call if it is not."""
        is_abandoned = call.result.done() or call.client.is_gone()
        if not is_abandoned and time.monotonic() - call.since <= self.patience:
            return True
        metrics.dropped.labels(self.name, "abandoned" if is_abandoned else "late").inc()
        if not call.result.done():
            call.result.set_exception(Busy())
        return False


class Pool:
    """Its queues are served in the order in which they were made.

    Only `at_once` of the threads are given work at a time. All share one interpreter, so more
    would be no faster, and would leave the event loop less time for the moves.
    """

    def __init__(self, name: str, threads: int, at_once: int | None = None) -> None:
        self.queues: list[ThreadQueue] = []
        self._size, self._at_once = threads, at_once or threads
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._began: dict[Future[Any], float] = {}
        self._review: asyncio.TimerHandle | None = None

    def hand_out(self) -> None:
        loop = asyncio.get_running_loop()
        for queue in self.queues:
            while queue.length and self._has_room():
                if call := queue.take():
                    self._began[begun := self._threads.submit(call.work)] = time.monotonic()
                    begun.add_done_callback(partial(self._tell_loop, loop, call))
        if self._review is None and any(queue.length for queue in self.queues):
            self._review = loop.call_later(SLOW_SECONDS, self._review_queues)

    def _has_room(self) -> bool:
        lately = time.monotonic() - SLOW_SECONDS
        computing = sum(began > lately for began in self._began.values())
        return computing < self._at_once and len(self._began) < self._size

    def _tell_loop(self, loop: asyncio.AbstractEventLoop, call: _Call, ended: Future[Any]) -> None:
        loop.call_soon_threadsafe(self._end, call, ended)

    def _end(self, call: _Call, ended: Future[Any]) -> None:
        del self._began[ended]
        self.hand_out()
        if call.result.done():
            return
        if error := ended.exception():
            call.result.set_exception(error)
        else:
            call.result.set_result(ended.result())

    def _review_queues(self) -> None:
        self._review = None
        for queue in self.queues:
            queue.drop_unwanted()
        self.hand_out()
