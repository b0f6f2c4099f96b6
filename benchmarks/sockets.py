"""One move reaching many watchers, and the memory of an idle socket."""

import asyncio
import time

from benchmarks import bots, report, servers
from benchmarks.wire import Http, Socket
from games.rules import PILE_SIZE


async def watchers(plan):
    with servers.product() as site:
        meter, delays = await watch_a_run(site, plan.watchers, rest=0.1)
    title = f"a move reaching {plan.watchers:,} watchers"
    report.add(title, f"p99 {report.p99(delays):.1f} ms", meter)


async def watch_a_run(site, count, rest):
    """Gives the meter, and how long each move took to reach each watcher."""
    http = Http(site.port)
    duel = await bots.Duel(http, await bots.pair(http)).begin()
    first, watched = duel.runners
    await first.hurry()
    path, delays = f"/ws/duels/{duel.id}/", []
    crowd = await bots.several(Socket.open(site.port, path) for _ in range(count))
    with servers.Meter(site) as meter:
        while watched.placed < PILE_SIZE:
            heard = [watcher.expect(bots.PLACED) for watcher in crowd]
            sent = time.perf_counter()
            await watched.place()
            delays += [at - sent for _, at in await asyncio.gather(*heard)]
            await asyncio.sleep(rest)
    await duel.check()
    for watcher in crowd:
        watcher.hang_up()
    http.close()
    return meter, delays


async def idle(plan):
    """Seated players, two to a duel, so that each socket pays for half a room."""
    with servers.product() as site:
        http = Http(site.port)

        async def seats():
            tokens = await bots.pair(http)
            duel_id = (await http.post("/duels", tokens[0]))["id"]
            await http.post(f"/duels/{duel_id}/accept", tokens[1])
            return [(f"/ws/duels/{duel_id}/", token) for token in tokens]

        duels = await bots.several(seats() for _ in range(plan.watchers + 50))
        readings = []
        for batch in (duels[:50], duels[50:]):
            await bots.several(Socket.open(site.port, *seat) for duel in batch for seat in duel)
            await asyncio.sleep(2)
            readings.append(servers.memory(site))
        count = 2 * plan.watchers
        each = (readings[1] - readings[0]) / count / 1000
        report.add("memory for an idle socket", f"{each:.1f} KB", f"resident, over {count:,}")
