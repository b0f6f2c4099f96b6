"""Doing the jobs of a queue beside the server."""

import asyncio
from contextlib import suppress

from django.db import connection

from games.core.refusals import Refusal
from games.models import Job
from games.runtime import jobs, loop, threads
from games.runtime.threads import in_thread

# New jobs are announced. This finds those that were put off, or whose claim has lapsed.
_LOOK_AGAIN_SECONDS = 2


class Runner:
    def __init__(self, of: jobs.Queue) -> None:
        self._queue = of
        self._free = of.threads
        self._called = asyncio.Event()

    def call(self, name: str) -> None:
        if name == self._queue.name:
            self._called.set()

    async def work(self) -> None:
        """Start as many jobs as there are free threads, then wait for a reason to look again."""
        self._called.clear()
        while self._free and (job := await in_thread(jobs.claim, self._queue)):
            self._free -= 1
            loop.spawn(self._see_through(job))
        with suppress(TimeoutError):
            await asyncio.wait_for(self._called.wait(), _LOOK_AGAIN_SECONDS)

    async def _see_through(self, job: Job) -> None:
        try:
            done = asyncio.ensure_future(in_thread(_do, job, queue=threads.JOBS))
            while (await asyncio.wait([done], timeout=jobs.CLAIM.total_seconds() / 3))[1]:
                with suppress(Refusal):
                    await in_thread(jobs.renew, job)
            done.result()
        finally:
            self._free += 1
            self._called.set()


def _do(job: Job) -> None:
    try:
        jobs.do(job)
    finally:
        # These threads are idle most of the time, and should hold no connection meanwhile.
        connection.close()


def connect() -> None:
    for each in {task.queue for task in jobs.tasks.values()}:
        runner = Runner(each)
        jobs.ADDED.on(runner.call)
        loop.repeat(0.01, runner.work)
