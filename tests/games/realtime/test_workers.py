import asyncio
import threading

import pytest

from games.core.pools import Pool
from games.realtime.workers import Busy, Line, Workers
from tests.support.loops import finish


def test_work_that_has_waited_too_long_is_refused_and_never_done():
    workers = Workers("test", {Pool.PAGES: (line := Line(10, patience=60))}, at_once=1, threads=1)
    free, done = threading.Event(), []

    def run(work):
        return workers.run(Pool.PAGES, work, lambda: False)

    async def crowd():
        first = asyncio.ensure_future(run(free.wait))
        await asyncio.sleep(0)
        line.patience = 0.01
        with pytest.raises(Busy):
            await run(lambda: done.append("late"))
        line.patience = 60
        free.set()
        await first
        with pytest.raises(ZeroDivisionError):
            await run(lambda: 1 / 0)
        await run(lambda: done.append("next"))

    finish(crowd())
    assert done == ["next"]
