import asyncio

from games.runtime.batcher import Batcher
from games.runtime.threads import BACKGROUND
from tests.support.loops import finish


def test_what_comes_during_the_spacing_shares_a_batch_and_a_full_batch_does_not_wait():
    batches = []

    def double(items):
        batches.append(items)
        return [ValueError(item) if item == 3 else 2 * item for item in items]

    async def submit():
        spacings = iter([0, 0.2, 3600])
        batcher = Batcher(double, BACKGROUND, most=3, spacing=lambda: next(spacings))
        assert await batcher.submit(1) == 2
        later = [batcher.submit(2)]
        await asyncio.sleep(0)
        later += [batcher.submit(item) for item in range(3, 8)]
        assert batcher.busy
        results = await asyncio.gather(*later, return_exceptions=True)
        assert not batcher.busy
        return results

    assert list(map(repr, finish(submit()))) == ["4", "ValueError(3)", "8", "10", "12", "14"]
    assert batches == [[1], [2, 3, 4], [5, 6, 7]]


def test_a_batch_that_fails_fails_its_own_items_alone():
    async def submit():
        batcher = Batcher(lambda items: [1 / item for item in items], BACKGROUND, most=10)
        first = batcher.submit(0)
        await asyncio.sleep(0)
        second = batcher.submit(2)
        return await asyncio.gather(first, second, return_exceptions=True)

    first, second = finish(submit())
    assert (type(first), second) == (ZeroDivisionError, 0.5)
