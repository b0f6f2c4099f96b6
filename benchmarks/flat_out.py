"""Durable moves a second over 200 runs, each sending its next move as soon as it is answered."""

import asyncio
from statistics import median

from benchmarks import bots, report, servers
from benchmarks.wire import Http, Socket
from games.rules import PILE_SIZE

RUNS = 200


async def waves_of_runs(site, waves):
    """The time includes ending each run and settling each duel, but not opening them."""
    http, meters = Http(site.port), []
    pairs = await bots.several(bots.pair(http) for _ in range(RUNS // 2))
    for _ in range(waves):
        duels = await bots.several(bots.Duel(http, pair).begin() for pair in pairs)
        with servers.Meter(site) as meter:
            await asyncio.gather(*(runner.hurry() for duel in duels for runner in duel.runners))
        meters.append(meter)
        await bots.several(duel.check() for duel in duels)
    http.close()
    return meters


async def _baseline(site, waves, answer):
    meters = []
    for wave in range(waves):
        paths = [f"/run-{wave}-{number}/" for number in range(RUNS)]
        sockets = await bots.several(Socket.open(site.port, path, first=None) for path in paths)
        with servers.Meter(site) as meter:
            await asyncio.gather(*(bots.Runner(s, answer).hurry() for s in sockets))
        meters.append(meter)
        for socket in sockets:
            socket.close()
    return meters


def _rate(meters):
    return len(meters) * RUNS * PILE_SIZE / sum(meter.seconds for meter in meters)


async def on_sqlite(plan):
    rates, last = {"product": [], "echo": [], "plain": []}, {}
    for turn in range(plan.repeats):
        with servers.product() as site:
            empty = servers.stored_bytes(site)
            last["product"] = await waves_of_runs(site, plan.waves)
            stored = servers.stored_bytes(site) - empty
        with servers.baseline("echo") as site:
            last["echo"] = await _baseline(site, plan.waves, b'"place"')
        with servers.baseline("plain") as site:
            last["plain"] = await _baseline(site, 1, b'"placed"')
        for name, meters in last.items():
            rates[name].append(_rate(meters))
        report.progress(
            f"run {turn + 1}: " + ", ".join(f"{n} {r[-1]:,.0f}" for n, r in rates.items())
        )
    for name, title in (("product", "SQLite"), ("echo", "stock echo"), ("plain", "plain consumer")):
        report.add(f"flat out, {title}", f"{median(rates[name]):,.0f} moves/s", last[name][-1])
    for name in ("echo", "plain"):
        ratios = [ours / theirs for ours, theirs in zip(rates["product"], rates[name], strict=True)]
        report.add(f"flat out, SQLite against {name}", f"{median(ratios):.2f}x")
    _report_bytes("SQLite", stored, plan)


async def on_postgres(plan):
    for workers in (1, 2):
        with servers.product(workers) as site:
            empty = servers.stored_bytes(site)
            meters = await waves_of_runs(site, plan.waves)
            title = f"flat out, PostgreSQL and Redis, --workers {workers}"
            report.add(title, f"{_rate(meters):,.0f} moves/s", meters[-1])
            if workers == 1:
                _report_bytes("PostgreSQL", servers.stored_bytes(site) - empty, plan)


def _report_bytes(database, stored, plan):
    each = stored / (plan.waves * RUNS // 2)
    report.add(f"stored for a duel, {database}", f"{each:,.0f} bytes", "with indexes and notices")
