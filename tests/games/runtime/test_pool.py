import asyncio
import threading

import pytest

from games.runtime.pool import Busy, Client, Pool, ThreadQueue
from tests.support.loops import finish


def test_work_that_has_waited_too_long_is_refused_and_never_done():
    queue = ThreadQueue("test", Pool("test", threads=1), most=10, patience=60)
    free, done = threading.Event(), []

    async def crowd():
        first = asyncio.ensure_future(queue.run(free.wait, Client()))
        await asyncio.sleep(0)
        queue.patience = 0.01
        with pytest.raises(Busy):
            await queue.run(lambda: done.append("late"), Client())
        queue.patience = 60
        free.set()
        await first
        with pytest.raises(ZeroDivisionError):
            await queue.run(lambda: 1 / 0, Client())
        await queue.run(lambda: done.append("next"), Client())

    finish(crowd())
    assert done == ["next"]


def test_three_greedy_addresses_leave_a_turn_for_a_fourth_and_none_is_refused():
    queue = ThreadQueue("test", Pool("test", threads=1), most=100, patience=60)
    free, done = threading.Event(), []

    async def crowd():
        calls = [queue.run(free.wait, Client())]
        calls += [queue.run(lambda a=a: done.append(a), Client(a)) for a in "aaaabbbbccccd"]
        answers = asyncio.gather(*calls)
        await asyncio.sleep(0)
        free.set()
        await answers

    finish(crowd())
    assert "".join(done) == "abcd" + 3 * "abc"
