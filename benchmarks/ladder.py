"""A large club's page on a long history against a tenth of it, and the closing of its season."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import date, timedelta
from statistics import median

from benchmarks import report, servers
from benchmarks.pages import REQUESTS, _milliseconds, copy_rows
from benchmarks.wire import Http
from tests.support.browsers import http_session
from tests.support.cluster import connect, sql

MEMBERS, FIELD, TOURNAMENTS = 2000, 200, 500
PAGE = "/clubs/large/"


def _fill(site, tournaments):
    """Copy one member and one tournament, a day apart, all in the season under way."""
    founder = site.player()
    founder.post("/clubs", name="Large")
    real = founder.post("/tournaments", name="Friday", club="large")["id"]
    founder.post(f"/tournaments/{real}/enter")
    earlier = "datetime('now', (-n - 2) || ' days')"
    with connect(site) as database:
        database.execute("BEGIN")
        names = dict.fromkeys(("name", "key"), "'player' || n")
        copy_rows(database, "games_player", "id = 1", MEMBERS - 1, seen_at=earlier, **names)
        copy_rows(
            database, "clubs_membership", "id = 1", MEMBERS - 1, player_id="n + 1", role="'member'"
        )
        over = {"state": "'over'", "starts_at": earlier, "ended_at": earlier, "due_at": "NULL"}
        made_up = "printf('t%07d', n)"
        copy_rows(
            database, "tournaments_tournament", f"id = '{real}'", tournaments, id=made_up, **over
        )
        played = {
            "tournament_id": f"printf('t%07d', (n - 1) / {FIELD} + 1)",
            "player_id": f"n % {MEMBERS} + 1",
            "points": "n * 7919 % 997 / 2.0",
            "rounds_played": "1",
            "rounds_dealt": "1",
        }
        copy_rows(database, "tournaments_entrant", "id = 1", tournaments * FIELD, **played)
        database.execute(
            "INSERT INTO clubs_season (club_id, name, first_day, last_day, zone, closed)"
            " VALUES (1, 'Long', '2000-01-01', '2099-01-01', 'UTC', 0)"
        )
        database.execute("COMMIT")
    cookies = http_session(site, founder.name).cookies
    return founder, next(value for name, value in cookies.items() if name.startswith("session"))


async def _cpu_milliseconds(site, cookie):
    with servers.Meter(site) as meter:
        await _milliseconds(Http(site.port), PAGE, cookie)
    return 1000 * meter.server_seconds / REQUESTS


def _longest_lock(site, change):
    """How long a move would have waited for the database, in milliseconds."""
    longest = 0
    with connect(site) as database, ThreadPoolExecutor() as pool:
        database.execute("PRAGMA busy_timeout = 0")
        changing, free_at = pool.submit(change), time.perf_counter()
        while not changing.done():
            time.sleep(0.001)
            try:
                database.executescript("BEGIN IMMEDIATE; COMMIT")
                free_at = time.perf_counter()
            except sqlite3.OperationalError:
                longest = max(longest, time.perf_counter() - free_at)
        changing.result()
    return 1000 * longest


def _close_season(site, founder, days_ago):
    """With other dates each time, so that nothing has been added up for them."""
    last_day = str(date.today() - timedelta(days=days_ago))
    sql(site, "DELETE FROM clubs_placing")
    sql(site, "UPDATE clubs_season SET closed = 0, last_day = %s", last_day)
    waited = _longest_lock(site, lambda: founder.post("/clubs/large/code"))
    if sql(site, "SELECT count(*) FROM clubs_placing") != [(MEMBERS,)]:
        raise RuntimeError("the season was not closed")
    return waited


async def long_history(plan):
    with ExitStack() as running:
        sites = [running.enter_context(servers.product()) for _ in range(2)]
        (founder, cookie), (_, other) = map(_fill, sites, (TOURNAMENTS, TOURNAMENTS // 10))
        sites[0].http.get("/clubs/")
        with servers.Meter(sites[0]) as first:
            sites[0].http.get(PAGE)
        sites[1].http.get(PAGE)
        turns = [
            (await _cpu_milliseconds(sites[0], cookie), await _cpu_milliseconds(sites[1], other))
            for _ in range(plan.repeats)
        ]
        large, small = map(median, zip(*turns, strict=True))
        report.add(
            f"club's page, {TOURNAMENTS} tournaments of {FIELD} against a tenth",
            f"{median(a / b for a, b in turns):.2f}x",
            f"CPU: {large:.1f} ms against {small:.1f} ms",
        )
        report.add("its first view after a start", f"{1000 * first.server_seconds:.0f} ms", "CPU")
        waits = [_close_season(sites[0], founder, 2 + turn) for turn in range(plan.repeats)]
        report.add(f"closing a season of {MEMBERS:,} holds moves for", f"{median(waits):.0f} ms")
