"""A crowd of players at a card every 6 s, whose duels start and end throughout."""

import asyncio
import time
from contextlib import asynccontextmanager

from benchmarks import bots, servers
from benchmarks.wire import Http
from games.rules import PILE_SIZE

PACE = 6


class Crowd:
    def __init__(self, site):
        self.site, self.http = site, Http(site.port)
        self.players = 0
        self._tasks = []
        self._playing = asyncio.Event()
        self._delays = []

    async def grow_to(self, players):
        """Newcomers rush to a random card first, so that their duels end at an even rate."""

        async def join():
            duel = await bots.Duel(self.http, await bots.pair(self.http)).begin()
            head_start = bots.chance.randrange(PILE_SIZE)
            await asyncio.gather(*(runner.hurry(head_start) for runner in duel.runners))
            self._tasks.append(asyncio.create_task(self._play_on(duel)))

        # The others wait meanwhile, or a large crowd would leave no time for seating.
        self._playing.clear()
        await bots.several((join() for _ in range((players - self.players) // 2)), at_once=24)
        self.players = players
        self._playing.set()
        await asyncio.sleep(2)

    @asynccontextmanager
    async def measured(self):
        """Gives a list that fills with the delays of the moves acknowledged meanwhile."""
        self._delays = delays = []
        with servers.Meter(self.site) as self.meter:
            yield delays
        self._delays = []
        for task in self._tasks:
            if task.done():
                task.result()

    async def disperse(self):
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self.http.close()

    async def _play_on(self, duel):
        while True:
            await asyncio.gather(*map(self._run, duel.runners))
            await duel.check()
            await duel.begin()

    async def _run(self, runner):
        # Open loop: a move is timed from when it was due, however late a stall made it leave.
        due = time.perf_counter() + bots.chance.uniform(0, PACE)
        while runner.placed < PILE_SIZE:
            await asyncio.sleep(due - time.perf_counter())
            if not self._playing.is_set():
                await self._playing.wait()
                due = time.perf_counter() + bots.chance.uniform(0, PACE)
                continue
            acknowledged = await runner.place()
            self._delays.append(acknowledged - due)
            due += PACE


@asynccontextmanager
async def crowd_on(workers=None):
    with servers.product(workers) as site:
        crowd = Crowd(site)
        try:
            yield crowd
        finally:
            await crowd.disperse()
