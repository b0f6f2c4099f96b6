"""The benchmark's bots match the bytes of frames, so a changed frame could leave them waiting."""

import asyncio

from benchmarks import bots
from benchmarks.wire import Http
from tests.support.loops import finish
from tests.support.waiting import PATIENCE


def test_they_play_a_whole_duel(site):
    async def play():
        http = Http(site.port)
        duel = await bots.Duel(http, await bots.pair(http)).begin()
        await asyncio.gather(*(runner.hurry() for runner in duel.runners))
        await duel.check()
        http.close()
        return [runner.placed for runner in duel.runners]

    assert finish(asyncio.wait_for(play(), 2 * PATIENCE)) == [50, 50]
