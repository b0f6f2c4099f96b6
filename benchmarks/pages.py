"""The lobby, a table and a profile on a long history, against a tenth of it."""

import time
from contextlib import ExitStack
from statistics import median

from benchmarks import bots, report, servers
from benchmarks.wire import Http
from tests.support.browsers import http_session
from tests.support.cluster import connect

REQUESTS = 60
DUELS_A_PLAYER = 20


def copy_rows(database, table, where, count, **changed):
    """Insert `count` copies of some rows. `changed` gives columns in SQL, with n from 1."""
    columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(({"id": "NULL"} | changed).get(column, f'"{column}"') for column in columns)
    database.execute(
        "WITH RECURSIVE copies(n) AS"
        f" (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {count})"
        f" INSERT INTO {table} SELECT {values} FROM copies CROSS JOIN {table} WHERE {where}"
    )


def _fill(site, duels):
    """Copy one real duel and one real table. Gives a player who sat at a tenth of the duels."""
    regular, rival = site.player(), site.player()
    over, empty = regular.challenge(rival), rival.open()
    regular.play(over, bots.PLANS[0]), rival.play(over, bots.PLANS[1])
    crowd = duels // DUELS_A_PLAYER
    earlier = "datetime('now', -n || ' minutes')"
    # The two real players have ids 1 and 2, and a duel's two seats go to neighbours.
    someone = f"iif(n % 10 = 0 AND player_id = 1, 1, 3 + (n + player_id) % {crowd})"
    with connect(site) as database:
        database.execute("BEGIN")
        names = dict.fromkeys(("name", "key"), "'player' || n")
        copy_rows(database, "games_player", "id = 2", crowd, seen_at=earlier, **names)
        for real, count, letter in ((over, duels, "d"), (empty, duels // 100, "t")):
            made_up, ended = f"printf('{letter}%07d', n)", earlier if real == over else "NULL"
            times = {"opened_at": earlier, "ended_at": ended}
            copy_rows(database, "games_duel", f"id = '{real}'", count, id=made_up, **times)
            for table in ("games_run", "games_notice"):
                changed = {"duel_id": made_up, "player_id": someone, "decided_at": ended}
                copy_rows(database, table, f"duel_id = '{real}'", count, **changed)
        database.execute("COMMIT")
    return regular


async def _milliseconds(http, path, cookie):
    times = []
    for _ in range(REQUESTS):
        began = time.perf_counter()
        await http.fetch("GET", path, more=[f"Cookie: sessionid={cookie}"])
        times.append(time.perf_counter() - began)
    return 1000 * median(times)


async def with_history(plan):
    with ExitStack() as running:
        visits = []
        for duels in (plan.duels, plan.duels // 10):
            site = running.enter_context(servers.product())
            report.progress(f"storing {duels:,} duels and {duels // 100:,} open tables")
            name = _fill(site, duels).name
            paths = {"lobby": "/", "table": "/duels/d0000010/", "profile": f"/players/{name}/"}
            visits.append((Http(site.port), paths, http_session(site, name).cookies["sessionid"]))
        for page in paths:
            turns = [
                [await _milliseconds(http, paths[page], cookie) for http, paths, cookie in visits]
                for _ in range(plan.repeats)
            ]
            large, small = map(median, zip(*turns, strict=True))
            report.add(
                f"{page} page, {plan.duels:,} duels against a tenth",
                f"{median(a / b for a, b in turns):.2f}x",
                f"{large:.1f} ms against {small:.1f} ms",
            )
