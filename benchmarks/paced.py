"""Acknowledgement time under a paced crowd: alone, beside slow work, and beside a busy lobby."""

import asyncio
import time
from statistics import median

from benchmarks import bots, report
from benchmarks.crowd import crowd_on
from benchmarks.wire import Socket

GOOD_MS = 50
ACCOUNT = {"name": "signer", "password": "five of a kind"}


async def _ramp(title, workers, steps, seconds):
    async with crowd_on(workers) as crowd:
        for players in steps:
            report.progress(f"{title}: seating {players:,} players")
            await crowd.grow_to(players)
            async with crowd.measured() as delays:
                await asyncio.sleep(seconds)
            result = f"p99 {report.p99(delays):.1f} ms, median {1000 * median(delays):.1f} ms"
            report.add(f"{players:,} players, {title}", result, crowd.meter)
            if report.p99(delays) > GOOD_MS:
                break


async def on_sqlite(plan):
    await _ramp("SQLite", None, plan.crowds, plan.window)


async def on_postgres(plan):
    for workers in (1, 2):
        title = f"PostgreSQL and Redis, --workers {workers}"
        await _ramp(title, workers, plan.crowds[:1], plan.window / 2)


async def beside_other_work(plan):
    async with crowd_on() as crowd:
        await crowd.http.post("/players", **ACCOUNT)
        await crowd.grow_to(plan.crowds[0])
        calm, busy = [], []
        for turn in range(plan.repeats):
            async with crowd.measured() as delays:
                await asyncio.sleep(plan.window / 3)
            calm.append(report.p99(delays))
            busy.append(await _with_slow_work(crowd, plan))
            report.progress(f"run {turn + 1}: p99 {calm[-1]:.1f} ms calm, {busy[-1]:.1f} ms busy")
        ratio = median(b / c for b, c in zip(busy, calm, strict=True))
        report.add(
            f"{crowd.players:,} players, with 10 sign-ins, 20 house runs and 5 reviews",
            f"p99 {median(busy):.1f} ms against {median(calm):.1f} ms, {ratio:.2f}x",
            crowd.meter,
        )
        await _with_busy_lobby(crowd, plan)


async def _with_slow_work(crowd, plan):
    http = crowd.http

    async def finished_duel():
        duel = await bots.Duel(http, await bots.pair(http)).begin()
        await asyncio.gather(*(runner.hurry() for runner in duel.runners))
        await duel.check()
        return f"/duels/{duel.id}/review"

    async def house_duel():
        token = await bots.guest(http)
        duel_id = (await http.post("/duels", token, house=5))["id"]
        await http.post(f"/duels/{duel_id}/start", token)
        return f"/duels/{duel_id}/finish", token

    reviews = await bots.several(finished_duel() for _ in range(plan.reviews))
    house_duels = await bots.several(house_duel() for _ in range(4 * plan.reviews))
    async with crowd.measured() as delays:
        await asyncio.gather(
            *(http.post("/tokens", **ACCOUNT) for _ in range(2 * plan.reviews)),
            *(http.post(*finish) for finish in house_duels),
            *(http.get(review) for review in reviews),
            asyncio.sleep(plan.window / 3),
        )
    # Reviews come last in the queue, so the next calm spell is calm.
    for review in reviews:
        while "runs" not in await http.get(review):  # noqa: ASYNC110
            await asyncio.sleep(1)
    return report.p99(delays)


async def _with_busy_lobby(crowd, plan):
    http, pushes = crowd.http, []
    viewers = await bots.several(
        Socket.open(http.port, "/ws/lobby/", first=None) for _ in range(plan.watchers)
    )
    tokens = await bots.several(bots.guest(http) for _ in range(20))
    await asyncio.sleep(2)
    for viewer in viewers:
        viewer.on_frame = lambda frame, at: pushes.append(len(frame))

    async def open_and_cancel(token, phase):
        due, duel_id = time.perf_counter() + phase, None
        for second in range(int(plan.window / 2)):
            await asyncio.sleep(due + second - time.perf_counter())
            if duel_id:
                await http.post(f"/duels/{duel_id}/cancel", token)
                duel_id = None
            else:
                duel_id = (await http.post("/duels", token))["id"]

    async with crowd.measured() as delays:
        await asyncio.gather(*(open_and_cancel(t, i / 20) for i, t in enumerate(tokens)))
    each = len(viewers) * crowd.meter.seconds
    report.add(
        f"{crowd.players:,} players, with {len(viewers):,} in a lobby of 20 changes a second",
        f"p99 {report.p99(delays):.1f} ms; a viewer gets {len(pushes) / each:.1f} updates "
        f"and {sum(pushes) / each / 1000:.1f} KB a second",
        crowd.meter,
    )
