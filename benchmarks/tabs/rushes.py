"""A restart, a common start, a common time-out, and more tabs than the server can carry."""

import asyncio
import time
from datetime import UTC, datetime, timedelta

from benchmarks import bots, report, servers
from benchmarks.tabs import steady
from benchmarks.tabs.crowd import Tabs, seconds_until
from games.rules import GRACE_MS
from tests.support.cluster import sql
from tests.support.services import is_listening

PATIENCE = 90


def _seconds(seconds):
    return f"not in {PATIENCE} s" if seconds is None else f"{seconds:.1f} s"


async def restarts(plan):
    await _restart(plan, "SQLite", plan.rush)


async def restart_on_postgres(plan):
    await _restart(plan, "PostgreSQL and Redis, --workers 2", plan.rush, workers=2)


async def _restart(plan, title, count, workers=None):
    with servers.product(workers) as site:
        async with Tabs(site) as tabs:
            await tabs.grow_to(count)
            await asyncio.sleep(plan.window / 3)
            await restart_under(tabs, title, plan)


async def restart_under(tabs, title, plan):
    def are_back():
        # A pong shows that the server hears them, and not only that it let them in.
        sockets = [link.socket for link in tabs.links() if link.run["state"] == "playing"]
        return sum(s.is_open and not s.failures for s in sockets) >= 0.99 * len(sockets)

    await asyncio.to_thread(tabs.site.stop)
    tabs.site.launch()
    down = await seconds_until(lambda: is_listening(tabs.site.port), PATIENCE)
    back = await seconds_until(are_back, PATIENCE)
    async with tabs.measured() as readings:
        await asyncio.sleep(plan.window / 3)
    note = f"down for {_seconds(down)}; then move p99 {report.p99(readings.moves):.0f} ms"
    report.add(f"restart under {len(tabs.tabs):,} tabs, {title}: 99% back", _seconds(back), note)


async def starts_and_clocks(plan):
    def all_are(state):
        return lambda: sum(link.run["state"] == state for link in tabs.links()) == plan.rush

    async def sit_down():
        tab = tabs.open()
        await seconds_until(lambda: tab.table and tab.table.link.socket.is_open, PATIENCE)

    with servers.product() as site:
        async with Tabs(site) as tabs:
            tabs.seconds |= {"lobby": 0, "start": 1, "result": 4 * PATIENCE}
            tabs.may["start"].clear()
            await bots.several((sit_down() for _ in range(plan.rush)), at_once=12)
            await asyncio.sleep(3)
            tabs.may["start"].set()
            started = await seconds_until(all_are("playing"), PATIENCE)
            report.add(f"{plan.rush:,} press Start in 1 s: all have a card", _seconds(started))
            await asyncio.sleep(10)
            await asyncio.sleep(_run_clocks_out(site) - time.time())
            settled = await seconds_until(all_are("done"), PATIENCE)
            report.add(f"{plan.rush:,} clocks run out at once: all settled", _seconds(settled))
            tabs.check()


def _run_clocks_out(site):
    """Gives the time at which they do, counting the grace."""
    due = datetime.now(UTC).replace(tzinfo=None) + timedelta(seconds=2)
    started = due - timedelta(seconds=servers.RUN_SECONDS, milliseconds=GRACE_MS)
    sql(site, "UPDATE games_run SET started_at = %s", str(started))
    sql(site, "UPDATE games_duel SET due_at = %s", str(due))
    return due.replace(tzinfo=UTC).timestamp()


async def overload(plan):
    with servers.product() as site:
        async with Tabs(site) as tabs:
            await tabs.grow_to(plan.carried)
            await overload_of(tabs, plan)


async def overload_of(tabs, plan):
    site = tabs.site
    memory = [servers.memory(site)]
    async with tabs.measured() as readings:
        arriving = asyncio.create_task(_arrive(tabs, 2 * plan.carried, plan.window / 3))
        for _ in range(4):
            await asyncio.sleep(plan.window / 2)
            memory.append(servers.memory(site))
        await arriving
    megabytes = ", ".join(f"{size / 1e6:.0f}" for size in memory)
    note = f"{tabs.meter}; {len(tabs.links()):,} at a table; memory {megabytes} MB"
    report.add(f"{len(tabs.tabs):,} tabs, overloaded", steady.summary(readings), note)
    await tabs.shrink_to(plan.carried // 2)
    report.add(f"then {len(tabs.tabs):,} tabs: normal again", _seconds(await _calm(tabs)))


async def _arrive(tabs, count, seconds):
    began = time.perf_counter()
    for number in range(count):
        await asyncio.sleep(began + seconds * number / count - time.perf_counter())
        tabs.open()


async def _calm(tabs):
    """When five good seconds in a row began: quick moves and pages, and nothing refused."""
    good = 0
    for second in range(1, PATIENCE):
        async with tabs.measured() as readings:
            await asyncio.sleep(1)
        is_good = (
            report.p99(readings.moves) <= steady.GOOD_MOVE_MS
            and report.p99(readings.pages) <= steady.GOOD_PAGE_MS
            and not readings.failed_pages
        )
        if (good := good + 1 if is_good else 0) == 5:
            return second - good
