"""Many tabs on one server."""

import asyncio
import time
from contextlib import asynccontextmanager

from benchmarks import bots, report, servers
from benchmarks.tabs.tab import SECONDS, Readings, Tab


class Tabs:
    def __init__(self, site):
        self.site = site
        self.tabs, self.readings = {}, Readings()
        # While one is cleared, players wait before their next card, or before Start.
        self.may = {"card": asyncio.Event(), "start": asyncio.Event()}
        for gate in self.may.values():
            gate.set()
        self.seconds = dict(SECONDS)

    async def __aenter__(self):
        return self

    async def __aexit__(self, *exception):
        await self.shrink_to(0)

    async def pause(self, what, first=False):
        """Gives the time at which the player meant to act."""
        while True:
            if gate := self.may.get(what):
                first = first or not gate.is_set()
                await gate.wait()
            share = bots.chance.random() if first else bots.chance.uniform(0.5, 1.5)
            due = time.perf_counter() + share * self.seconds[what]
            await asyncio.sleep(share * self.seconds[what])
            if not gate or gate.is_set():
                return min(due, time.perf_counter())

    def open(self, head_start=False):
        tab = Tab(self.site.port, self)
        self.tabs[tab] = asyncio.create_task(tab.play_on(head_start))
        return tab

    async def grow_to(self, count):
        """Newcomers begin in mid-run. The others wait meanwhile, to leave time for the seating."""

        async def join():
            tab = self.open(head_start=True)
            seated = asyncio.ensure_future(tab.seated.wait())
            await asyncio.wait([seated, self.tabs[tab]], return_when=asyncio.FIRST_COMPLETED)
            self.check()

        report.progress(f"seating {count:,} tabs")
        self.may["card"].clear()
        await bots.several((join() for _ in range(count - len(self.tabs))), at_once=40)
        self.may["card"].set()

    async def shrink_to(self, count):
        leaving = [self.tabs.pop(tab) for tab in list(self.tabs)[count:]]
        for task in leaving:
            task.cancel()
        await asyncio.gather(*leaving, return_exceptions=True)

    @asynccontextmanager
    async def measured(self):
        self.readings = readings = Readings()
        with servers.Meter(self.site) as self.meter:
            yield readings
        self.readings = Readings()
        # A move that is still unanswered counts for as long as it has waited.
        now = time.perf_counter()
        readings.moves += [now - tab.pressed_at for tab in self.tabs if tab.pressed_at]
        self.check()

    def links(self):
        return [tab.table.link for tab in self.tabs if tab.table]

    def check(self):
        for task in self.tabs.values():
            if task.done():
                task.result()


async def seconds_until(condition, patience):
    """None if it does not come true in time."""
    began = time.perf_counter()
    while not condition():
        if time.perf_counter() - began > patience:
            return None
        await asyncio.sleep(0.05)
    return time.perf_counter() - began
