"""What each hand-written part of the server gains over the stock way."""

import asyncio
from statistics import median

from benchmarks import bots, flat_out, report, servers, sockets
from benchmarks.tabs import steady
from benchmarks.tabs.crowd import Tabs
from benchmarks.wire import Socket
from games.rules import PILE_SIZE

PARTS = (None, "frames", "rows", "compiled", "templates", "collector")
# A tenth of the tabs at ten times the pace make the same work, and are seated sooner.
HASTE = 10


async def against_stock(plan):
    results = {part: [] for part in PARTS}
    for _ in range(plan.repeats):
        for part in PARTS:
            with servers.product(stock=part) as site:
                results[part].append(await _measure(site, plan))
            report.progress(f"{part or 'ours'}: {results[part][-1]}")
    for part, runs in results.items():
        move, watched, cycle, pause = map(median, zip(*runs, strict=True))
        report.add(
            f"stock {part}" if part else "our server",
            f"CPU: {move:.0f} µs a move flat out, {watched:.0f} µs a watcher told, "
            f"{cycle:.0f} ms a tab's cycle",
            f"longest pause under {pause:.0f} ms",
        )


async def _measure(site, plan):
    [meter] = await flat_out.waves_of_runs(site, 1)
    move = 1e6 * meter.server_seconds / (flat_out.RUNS * PILE_SIZE)
    meter, delays = await sockets.watch_a_run(site, plan.watchers // 2, rest=0)
    watched = 1e6 * meter.server_seconds / len(delays)
    # The collector's work grows with the sockets that are open.
    opening = (Socket.open(site.port, "/ws/inbox/", first=None) for _ in range(2 * plan.rush))
    idle = await bots.several(opening, at_once=20)
    async with Tabs(site) as tabs:
        tabs.seconds = {what: seconds / HASTE for what, seconds in tabs.seconds.items()}
        await tabs.grow_to(plan.rush // HASTE)
        before = steady.pause_counts(site)
        async with tabs.measured() as readings:
            await asyncio.sleep(plan.window)
        pause = steady.longest_pause(before, steady.pause_counts(site))
    for socket in idle:
        socket.hang_up()
    cycle = 1000 * tabs.meter.server_seconds * PILE_SIZE / len(readings.moves)
    return round(move), round(watched), round(cycle), pause
