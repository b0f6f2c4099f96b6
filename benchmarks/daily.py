"""The daily deal's page and my rank in a large field, against a tenth of it."""

from contextlib import ExitStack
from statistics import median

from benchmarks import bots, report, servers
from benchmarks.pages import _milliseconds, copy_rows
from benchmarks.wire import Http
from tests.support.browsers import http_session
from tests.support.cluster import connect
from tests.support.waiting import until


def _fill(site, entries):
    """Copy one real entry, with scores from 0 to 1,490. One player in 500 is banned."""
    player = site.player()
    duel = player.post("/daily/enter")["id"]
    player.play(duel, bots.PLANS[0])
    until(lambda: "par" in player.get(f"/duels/{duel}/debrief"), "the debrief", patience=300)
    made_up, someone, score = "printf('e%07d', n)", "n + 1", "n * 7919 % 150 * 10"
    with connect(site) as database:
        database.execute("BEGIN")
        names = dict.fromkeys(("name", "key"), "'player' || n")
        away = {"seen_at": "datetime('now', '-1 hour')", "is_active": "n % 500 != 0"}
        copy_rows(database, "games_player", "id = 1", entries, **names, **away)
        copy_rows(database, "games_duel", f"id = '{duel}'", entries, id=made_up, opener_id=someone)
        for table in ("games_run", "games_result"):
            changed = {"duel_id": made_up, "player_id": someone, "score": score}
            copy_rows(database, table, f"duel_id = '{duel}'", entries, **changed)
        database.execute("DELETE FROM games_scorecount")
        database.execute(
            "INSERT INTO games_scorecount (round_id, score, results)"
            " SELECT round_id, score, count(*) FROM games_result GROUP BY round_id, score"
        )
        database.execute("COMMIT")
    return player


async def large_field(plan):
    with ExitStack() as running:
        visits = []
        for entries in (plan.duels // 2, plan.duels // 20):
            site = running.enter_context(servers.product())
            report.progress(f"storing {entries:,} entries")
            player = _fill(site, entries)
            today = player.get("/daily")
            paths = {
                "daily page": "/daily/",
                "my rank": f"/daily/{today['date']}/result/",
                "standings": f"/api/v1/rounds/{today['round']}/standings",
                "lobby": "/",
            }
            cookies = http_session(site, player.name).cookies
            session = next(value for name, value in cookies.items() if name.startswith("session"))
            visits.append((Http(site.port), paths, session))
        for page in paths:
            turns = [
                [await _milliseconds(http, paths[page], cookie) for http, paths, cookie in visits]
                for _ in range(plan.repeats)
            ]
            large, small = map(median, zip(*turns, strict=True))
            report.add(
                f"{page}, {plan.duels // 2:,} entries against a tenth",
                f"{median(a / b for a, b in turns):.2f}x",
                f"{large:.1f} ms against {small:.1f} ms",
            )
