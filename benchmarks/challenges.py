"""The lobby and the clock with many open challenges, against a tenth as many, in CPU time."""

import asyncio
from contextlib import ExitStack
from statistics import median

from benchmarks import report, servers
from benchmarks.pages import copy_rows
from benchmarks.wire import Http
from tests.support.browsers import http_session
from tests.support.cluster import connect

REQUESTS = 100


def _fill(site, count):
    """Copy one real challenge, with an entry that waits. Gives a player who is in one of them."""
    regular, maker = site.player(), site.guest()
    regular.post("/challenges")
    made = maker.post("/challenges")
    entry = maker.post(f"/tournaments/{made['id']}/play")
    challenge, deal, duel = (f"printf('{letter}%07d', n)" for letter in "crd")
    yesterday = "datetime('now', '-1 day')"
    with connect(site) as database:
        database.execute("BEGIN")
        [(last,)] = database.execute("SELECT max(id) FROM games_player")
        guest, names = f"{last} + n", dict.fromkeys(("name", "key"), "'guest-' || n")
        of_challenge, of_round = f"tournament_id = '{made['id']}'", f"id = '{entry['round']}'"
        for table, where, changed in (
            (
                "games_player",
                f"name = '{maker.name}'",
                {"id": guest, "seen_at": yesterday, **names},
            ),
            ("games_round", of_round, {"id": deal}),
            ("tournaments_tournament", f"id = '{made['id']}'", {"id": challenge}),
            ("tournaments_tournamentround", of_challenge, {}),
            ("tournaments_entrant", of_challenge, {}),
            ("games_duel", f"id = '{entry['id']}'", {"id": duel}),
            ("games_run", f"duel_id = '{entry['id']}'", {}),
        ):
            links = {"tournament_id": challenge, "round_id": deal, "duel_id": duel}
            links |= dict.fromkeys(("player_id", "creator_id", "opener_id"), guest)
            copy_rows(database, table, where, count - 2, **links | changed)
        database.execute("COMMIT")
    return regular


async def _lobby(site, http, cookie):
    with servers.Meter(site) as meter:
        for _ in range(REQUESTS):
            await http.fetch("GET", "/", more=[f"Cookie: {cookie}"])
    return 1000 * meter.server_seconds / REQUESTS


async def _idle(site, seconds):
    """With no request, all that the server does is its clocks' sweeps."""
    with servers.Meter(site) as meter:
        await asyncio.sleep(seconds)
    return 1000 * meter.server_share


def _add(what, count, turns, unit):
    large, small = map(median, zip(*turns, strict=True))
    report.add(
        f"{what}, {count:,} open challenges against a tenth",
        f"{median(a / b for a, b in turns):.2f}x",
        f"{large:.1f} against {small:.1f} ms of CPU {unit}",
    )


async def many_open(plan):
    with ExitStack() as running:
        visits = []
        for count in (plan.challenges, plan.challenges // 10):
            site = running.enter_context(servers.product())
            report.progress(f"storing {count:,} open challenges")
            browser = http_session(site, _fill(site, count).name)
            assert "1 deal left" in browser.get("/").text
            cookie = "; ".join(f"{name}={value}" for name, value in browser.cookies.items())
            visits.append((site, Http(site.port), cookie))
        turns = [[await _lobby(*visit) for visit in visits] for _ in range(plan.repeats)]
        _add("lobby page", plan.challenges, turns, "a request")
        turns = [
            await asyncio.gather(*(_idle(site, plan.window) for site, *_ in visits))
            for _ in range(plan.repeats)
        ]
        _add("the clock's sweep", plan.challenges, turns, "a second")
