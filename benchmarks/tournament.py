"""A whole field's tabs through one round that everyone runs out of time in, beside other duels."""

import asyncio
import secrets
import time
from datetime import datetime

from benchmarks import bots, report, servers
from benchmarks.bots import PLANS, chance
from benchmarks.tabs.browser import Browser
from benchmarks.tabs.crowd import Tabs, seconds_until
from benchmarks.tabs.link import Link
from benchmarks.tabs.pages import LINGER_MS, Page
from games import rules
from tests.support.cluster import sql

# Twice a person's pace, so that a short round leaves runs of about 40 cards to settle.
CARD_SECONDS, LONGEST_ROUND = 2.5, 100
# The duels are also measured apart for this long, from the start and from the time-out.
RUSH_SECONDS = 10
PATIENCE = 60
# Of static/js/tournaments/follow.js and table.js.
PING_MS = 6000
SPREAD_MS_A_PLAYER = 8


class Entrant:
    """A guest on the tournament's page, as static/js/tournaments/ uses the network."""

    def __init__(self, port, path):
        self.browser, self.path = Browser(port), path
        self.page, self.table = Page(self), Page(self)
        self.entry = self.link = self.card_at = self.standings_at = None
        self.cells, self.moves = chance.choice(PLANS), []

    async def enter(self, name):
        """The page itself is not loaded, since that is over before anything is measured."""
        self.browser.cookies["csrftoken"] = secrets.token_hex(16)
        keys = (
            f"csrfmiddlewaretoken={self.browser.cookies['csrftoken']}&once={secrets.token_hex(8)}"
        )
        form, more = f"{keys}&name={name}", ["Content-Type: application/x-www-form-urlencoded"]
        answer = await self.browser.fetch("POST", f"{self.path}/", form.encode(), more)
        if answer.status != 302:
            raise RuntimeError(f"entering answered {answer.status}")
        self.socket = self.page.open_socket(f"/ws{self.path}/page/", self.hear, rest_ms=PING_MS)

    def hear(self, message):
        match message:
            case {"type": "entry", "duel": duel} if self.entry is None and duel["runs"][0]["card"]:
                self.entry, self.card_at = duel, time.time()
                spread = chance.random() * min(message["field"] * SPREAD_MS_A_PLAYER, _most(duel))
                self.table.timers.set(spread, self.connect)
                self.table.timers.spawn(self.play())
            case {"type": "parts", "parts": {"place": place}} if "data-my-rank" in place:
                self.standings_at = self.standings_at or time.time()

    def connect(self):
        self.link = self.link or Link(self.table, self.entry, self.on_change)

    def on_change(self):
        if self.link.run["state"] == "done":
            self.table.timers.set(LINGER_MS, self.table.__exit__)

    async def play(self):
        for n, cell in enumerate(self.cells[:-1]):
            await asyncio.sleep(CARD_SECONDS * chance.uniform(0.5, 1.5))
            self.connect()
            if time.time() >= self.card_at + self.entry["runs"][0]["ms_left"] / 1000:
                return
            pressed_at = time.perf_counter()
            await self.link.command(type="place", n=n, cell=cell)
            self.moves.append(time.perf_counter() - pressed_at)

    def leave(self):
        with self.page, self.table:
            self.browser.close()


def _most(duel):
    """How long a table's socket may wait to open."""
    return duel["call"]["ms_left"] / 2 if duel["call"] else float("inf")


async def one_round(plan):
    seconds = LONGEST_ROUND if plan.rush >= 500 else 25
    with servers.product() as site:
        organiser = site.player()
        made = organiser.post("/tournaments", name="Benchmark", rounds=2, pause_seconds=10)
        path = f"/tournaments/{made['id']}"
        sql(site, "UPDATE games_round SET seconds = %s", seconds)
        field = [Entrant(site.port, path) for _ in range(plan.rush)]
        report.progress(f"entering {len(field):,} guests")
        await bots.several(one.enter(f"Guest{number}") for number, one in enumerate(field))
        async with Tabs(site) as others:
            await others.grow_to(plan.rush // 5)
            await seconds_until(lambda: all(one.socket.is_open for one in field), PATIENCE)
            started = await asyncio.to_thread(organiser.post, f"{path}/start")
            start = datetime.fromisoformat(started["starts_at"]).timestamp()
            await asyncio.sleep(start - time.time())
            phases = {}
            for name, until in (
                ("start", start + RUSH_SECONDS),
                ("play", start + seconds),
                ("time-out", start + seconds + RUSH_SECONDS - 1),
            ):
                async with others.measured() as readings:
                    await asyncio.sleep(until - time.time())
                phases[name] = readings.moves, others.meter
            await seconds_until(lambda: all(one.standings_at for one in field), PATIENCE)
            count = len(others.tabs)
        for one in field:
            one.leave()
        first = organiser.get(path)["rounds"][0]
        _check(site, field, first)
        time_out = datetime.fromisoformat(first["starts_at"]).timestamp() + seconds
        _report(field, start, time_out, count, phases)


def _check(site, field, round_):
    if round_["state"] != "over" or not all(one.standings_at for one in field):
        raise RuntimeError(f"the round is {round_['state']}, or a tab has no standings")
    scores = dict(sql(site, "SELECT duel_id, score FROM tournaments_roundscore"))
    cards = rules.deal(round_["seed"])
    for one in field:
        if scores[one.entry["id"]] != rules.score(cards, one.cells[: one.link.run["placed"]]):
            raise RuntimeError(f"entry {one.entry['id']} has a wrong score")


def _report(field, start, time_out, others, phases):
    title = f"a round of {len(field):,} tabs"
    last_card = max(one.card_at for one in field) - start
    report.add(f"{title}: the last has its first card", f"{last_card:.2f} s", "from the set start")
    last_standings = max(one.standings_at for one in field) - time_out
    report.add(
        f"{title}: the last has the standings",
        f"{last_standings:.2f} s",
        "from the time-out, with its 1 s of grace",
    )
    own = [seconds for one in field for seconds in one.moves]
    report.add(f"{title}: their moves", f"p99 {report.p99(own):.0f} ms", f"{len(own):,} moves")
    everything = [seconds for moves, _ in phases.values() for seconds in moves]
    report.add(f"{title}: moves of {others} other tabs", f"p99 {report.p99(everything):.0f} ms")
    for name, (moves, meter) in phases.items():
        report.add(f"  of those, at the {name}", f"p99 {report.p99(moves):.0f} ms", meter)
