"""Threads with a bounded line for each kind of work, the most pressing kind first.

Work is handed out by the event loop, a little at a time. All threads share one interpreter, so
more at once would be no faster, and would leave the loop less time for the moves.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple, TypeVar

from games.core.pools import Pool
from games.core.refusals import Refusal
from games.realtime import metrics

T = TypeVar("T")
# Whether whoever asked has stopped waiting.
Gone = Callable[[], bool]

# Work that has run this long is taken to be waiting for something, and lets the next one start.
SLOW_SECONDS = 0.25
RETRY_SECONDS = 3


class Busy(Refusal):
    """The work was not begun: its line was full, it waited too long, or its client has gone."""

    def __init__(self) -> None:
        super().__init__("unavailable", retry_after=RETRY_SECONDS)


class _Job(NamedTuple):
    work: Callable[[], Any]
    gone: Gone
    since: float
    result: asyncio.Future[Any]


class Line(deque[_Job]):
    def __init__(self, most: int, patience: float) -> None:
        super().__init__()
        self.most, self.patience = most, patience

    def waited(self) -> float:
        """For how many seconds the first in line has stood there."""
        return time.monotonic() - self[0].since if self else 0

    def drop_reason(self, job: _Job) -> str | None:
        if job.result.done() or job.gone():
            return "abandoned"
        return "late" if time.monotonic() - job.since > self.patience else None


class Workers:
    """`lines` are in order of priority."""

    def __init__(self, name: str, lines: dict[Pool, Line], at_once: int, threads: int) -> None:
        self.lines = lines
        self._at_once, self._most = at_once, threads
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._began: dict[Future[Any], float] = {}
        self._review: asyncio.TimerHandle | None = None

    async def run(self, pool: Pool, work: Callable[[], T], gone: Gone) -> T:
        line = self.lines[pool]
        if len(line) >= line.most:
            metrics.dropped.labels(pool, "full").inc()
            raise Busy
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        line.append(_Job(work, gone, time.monotonic(), result))
        self._hand_out()
        return await result

    def _hand_out(self) -> None:
        loop = asyncio.get_running_loop()
        for pool, line in self.lines.items():
            while line and self.has_room():
                if _is_wanted(pool, line, job := line.popleft()):
                    self._began[begun := self._threads.submit(job.work)] = time.monotonic()
                    begun.add_done_callback(partial(self._tell_loop, loop, job))
        if self._review is None and any(self.lines.values()):
            self._review = loop.call_later(SLOW_SECONDS, self._review_lines)

    def has_room(self) -> bool:
        lately = time.monotonic() - SLOW_SECONDS
        computing = sum(began > lately for began in self._began.values())
        return computing < self._at_once and len(self._began) < self._most

    def _tell_loop(self, loop: asyncio.AbstractEventLoop, job: _Job, ended: Future[Any]) -> None:
        loop.call_soon_threadsafe(self._end, job, ended)

    def _end(self, job: _Job, ended: Future[Any]) -> None:
        del self._began[ended]
        self._hand_out()
        if job.result.done():
            return
        if error := ended.exception():
            job.result.set_exception(error)
        else:
            job.result.set_result(ended.result())

    def _review_lines(self) -> None:
        self._review = None
        for pool, line in self.lines.items():
            wanted = [job for job in line if _is_wanted(pool, line, job)]
            line.clear()
            line.extend(wanted)
        self._hand_out()


def gone_of(scope: dict[str, Any]) -> Gone:
    """Our server puts this in every scope. Another ASGI server does not."""
    gone: Gone = scope.get("is_gone", lambda: False)
    return gone


def _is_wanted(pool: Pool, line: Line, job: _Job) -> bool:
    """Refuses the job if it is not."""
    if reason := line.drop_reason(job):
        metrics.dropped.labels(pool, reason).inc()
        if not job.result.done():
            job.result.set_exception(Busy())
    return reason is None
