"""How many tabs a server carries, and what one costs."""

import asyncio
import re
from statistics import median

from benchmarks import report, servers
from benchmarks.tabs.crowd import Tabs
from benchmarks.tabs.tab import SECONDS
from games.rules import PILE_SIZE

GOOD_MOVE_MS, GOOD_PAGE_MS = 100, 500
# Until the first duels have ended and their players have come back through the lobby.
WARM_UP_SECONDS = 30
# With the wait for the opponent's last cards.
CYCLE_SECONDS = (
    PILE_SIZE * SECONDS["card"] + SECONDS["lobby"] + SECONDS["start"] + SECONDS["result"] + 7
)


def summary(readings):
    return (
        f"move p99 {report.p99(readings.moves):.0f} ms, "
        f"median {1000 * median(readings.moves):.1f} ms; "
        f"page p99 {report.p99(readings.pages):.0f} ms, {readings.failed_pages} refused"
    )


async def hold(tabs, count, plan):
    await tabs.grow_to(count)
    await asyncio.sleep(min(WARM_UP_SECONDS, plan.window))
    async with tabs.measured() as readings:
        await asyncio.sleep(plan.window)
    return readings


async def _ramp(title, workers, plan):
    with servers.product(workers) as site:
        async with Tabs(site) as tabs:
            for count in plan.tabs:
                readings = await hold(tabs, count, plan)
                note = (
                    f"{tabs.meter}; {servers.memory(site) / 1e6:.0f} MB; {readings.cycles} cycles"
                )
                report.add(f"{count:,} tabs, {title}", summary(readings), note)
                moves, pages = report.p99(readings.moves), report.p99(readings.pages)
                if moves > GOOD_MOVE_MS or pages > GOOD_PAGE_MS or readings.failed_pages:
                    break


async def on_sqlite(plan):
    await _ramp("SQLite", None, plan)


async def on_postgres(plan):
    for workers in (1, 2):
        await _ramp(f"PostgreSQL and Redis, --workers {workers}", workers, plan)


async def workers(plan):
    one, four = [await _cycle_cost(plan, count) for count in (1, 4)]
    report.add("CPU for a cycle, four workers against one", f"{four / one:.2f}x")


async def _cycle_cost(plan, workers):
    """In ms of all the workers' CPU, over one whole cycle."""
    with servers.product(workers) as site:
        async with Tabs(site) as tabs:
            await tabs.grow_to(plan.shared)
            await asyncio.sleep(min(WARM_UP_SECONDS, plan.window))
            with servers.RedisMessages(site) as messages:
                async with tabs.measured() as readings:
                    await asyncio.sleep(min(CYCLE_SECONDS, plan.long_window))
    cost = 1000 * tabs.meter.server_share * CYCLE_SECONDS / plan.shared
    rates = ", ".join(f"{each / tabs.meter.seconds:.0f}" for each in messages.counts)
    note = f"Redis messages a second, by worker: {rates}; {summary(readings)}"
    title = f"CPU for a cycle among {plan.shared:,} tabs, --workers {workers}"
    report.add(title, f"{cost:.0f} ms", note)
    return cost


async def pauses(plan):
    """The server's own count of how late its event loop was.

    It looks ten times a second, so it can miss a tenth of a second of a pause. The slowest move
    cannot, since a crowd's moves come a few milliseconds apart.
    """
    with servers.product() as site:
        async with Tabs(site) as tabs:
            await tabs.grow_to(plan.carried)
            await asyncio.sleep(min(WARM_UP_SECONDS, plan.window))
            before, memory = pause_counts(site), servers.memory(site)
            async with tabs.measured() as readings:
                await asyncio.sleep(plan.long_window)
            after = pause_counts(site)
            note = (
                f"slowest move {1000 * max(readings.moves):.0f} ms; {summary(readings)}; "
                f"{tabs.meter}; from {memory / 1e6:.0f} to {servers.memory(site) / 1e6:.0f} MB"
            )
    title = f"longest pause of the loop in {plan.long_window:.0f} s, {plan.carried:,} tabs"
    report.add(title, f"under {longest_pause(before, after):.0f} ms", note)


def pause_counts(site):
    found = re.findall(r'loop_lag_seconds_bucket{le="(.*)"} (.*)', servers.metrics(site))
    return {float(bound): float(count) for bound, count in found}


def longest_pause(before, after):
    """The bound, in ms, of the highest bucket that was filled between two `pause_counts`."""
    counts = {bound: after[bound] - before[bound] for bound in after}
    return 1000 * min(bound for bound, count in counts.items() if count == max(counts.values()))
