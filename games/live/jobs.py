"""Doing the jobs of a queue beside the server, on threads of that queue's own."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.db import connection

from games.core.refusals import Refusal
from games.core.storage import OUTAGE
from games.jobs import queue
from games.models import Job
from games.realtime.hub import hub
from games.realtime.threads import in_background, outage

# New jobs are announced. This finds those that were put off, or whose claim has lapsed.
_LOOK_AGAIN_SECONDS = 2


class Runner:
    def __init__(self, of: queue.Queue) -> None:
        self._queue = of
        self._threads = ThreadPoolExecutor(of.threads, thread_name_prefix=of.name)
        self._free = of.threads
        self._called = asyncio.Event()

    def call(self, name: str) -> None:
        if name == self._queue.name:
            self._called.set()

    async def work(self) -> None:
        """Start as many jobs as there are free threads, then wait for a reason to look again."""
        self._called.clear()
        while self._free and (job := await in_background(queue.claim, self._queue)):
            self._free -= 1
            hub.spawn(self._see_through(job))
        with suppress(TimeoutError):
            await asyncio.wait_for(self._called.wait(), _LOOK_AGAIN_SECONDS)

    async def _see_through(self, job: Job) -> None:
        try:
            done = asyncio.wrap_future(self._threads.submit(_do, job))
            while (await asyncio.wait([done], timeout=queue.CLAIM.total_seconds() / 3))[1]:
                with suppress(Refusal):
                    await in_background(queue.renew, job)
            done.result()
        finally:
            self._free += 1
            self._called.set()


def _do(job: Job) -> None:
    try:
        queue.do(job)
    except OUTAGE as error:
        raise outage(error) from None
    finally:
        # These threads are idle most of the time, and should hold no connection meanwhile.
        connection.close()


def connect() -> None:
    for each in {task.queue for task in queue.tasks.values()}:
        runner = Runner(each)
        queue.ADDED.on(runner.call)
        hub.every(0.01, runner.work)
