"""A whole field's tabs through one called round, a tenth of them away, beside other duels."""

import asyncio
import time
from datetime import datetime

from benchmarks import bots, report, servers
from benchmarks.bots import chance
from benchmarks.tabs.crowd import Tabs, seconds_until
from benchmarks.tabs.link import Link
from benchmarks.tournament import PATIENCE, Entrant
from games import rules
from tests.support.cluster import sql

# Each places within this long, several times quicker than people, so that a round takes 80 s.
THINKING_SECONDS = 1
CARD_SECONDS = 5
AWAY_ONE_IN = 10


class CalledLink(Link):
    def __init__(self, entrant):
        self.entrant = entrant
        super().__init__(entrant.table, entrant.entry, entrant.on_change)

    def hear(self, message):
        if message["type"] == "called":
            self.entrant.take_card(message["n"])
        super().hear(message)


class CalledEntrant(Entrant):
    def __init__(self, port, path, is_away):
        super().__init__(port, path)
        self.is_away = is_away
        # By card: when it came.
        self.heard = {}

    async def play(self):
        self.take_card(0)

    def connect(self):
        self.link = self.link or CalledLink(self)

    def take_card(self, n):
        if n not in self.heard:
            self.heard[n] = time.time()
            if not self.is_away:
                self.table.timers.spawn(self.place(n))

    async def place(self, n):
        # The first card is looked at for longer, while the tables' sockets open.
        await asyncio.sleep(chance.uniform(0.2, 1) * (THINKING_SECONDS if n else CARD_SECONDS / 2))
        self.connect()
        pressed_at = time.perf_counter()
        await self.link.command(type="place", n=n, cell=self.cells[n])
        self.moves.append(time.perf_counter() - pressed_at)


async def on_sqlite(plan):
    await _one_round(plan, "one process, SQLite")


async def on_postgres(plan):
    await _one_round(plan, "two workers, PostgreSQL", workers=2)


async def _one_round(plan, where, workers=None):
    size = plan.rush // 2
    with servers.product(workers) as site:
        organiser = site.player()
        terms = {"pace": "called", "card_seconds": CARD_SECONDS, "pause_seconds": 5, "rounds": 1}
        path = f"/tournaments/{organiser.post('/tournaments', name='Benchmark', **terms)['id']}"
        field = [CalledEntrant(site.port, path, n % AWAY_ONE_IN == 0) for n in range(size)]
        report.progress(f"entering {size:,} guests")
        await bots.several(one.enter(f"Guest{number}") for number, one in enumerate(field))
        async with Tabs(site) as others:
            await others.grow_to(plan.rush // 5)
            await seconds_until(lambda: all(one.socket.is_open for one in field), PATIENCE)
            started = await asyncio.to_thread(organiser.post, f"{path}/start")
            start = datetime.fromisoformat(started["starts_at"]).timestamp()
            await asyncio.sleep(start - time.time())
            async with others.measured() as readings:
                await seconds_until(lambda: all(one.standings_at for one in field), 4 * PATIENCE)
            count = len(others.tabs)
        for one in field:
            one.leave()
        [round_] = organiser.get(path)["rounds"]
        _check(site, field, round_)
        delays = _delays(site, field, round_)
    title = f"a called round of {size:,} tabs ({where})"
    late = sum(delay > 0.3 for delay in delays) / len(delays)
    note = f"{late:.1%} of {len(delays):,} over 300 ms; {others.meter}"
    report.add(f"{title}: from a call to its card", f"p99 {report.p99(delays):.0f} ms", note)
    first = max(one.heard[0] for one in field) - start
    report.add("  the last has its first card", f"{first:.2f} s", "from the set start")
    for name, cards in ("first", slice(1)), ("other", slice(1, None)):
        own = [seconds for one in field for seconds in one.moves[cards]]
        report.add(f"  their {name} moves", f"p99 {report.p99(own):.0f} ms", f"{len(own):,} moves")
    report.add(f"  moves of {count} other tabs", f"p99 {report.p99(readings.moves):.0f} ms")


def _delays(site, field, round_):
    """An absentee's missed move is stamped in the transaction that calls the next card."""
    absentee = next(one for one in field if one.is_away)
    [(times,)] = sql(site, "SELECT times FROM games_run WHERE duel_id = %s", absentee.entry["id"])
    start = datetime.fromisoformat(round_["starts_at"]).timestamp()
    calls = enumerate((start + int(ms) / 1000 for ms in times.split()[:-1]), 1)
    return [one.heard.get(n, float("inf")) - at for n, at in calls for one in field]


def _check(site, field, round_):
    if round_["state"] != "over" or not all(one.standings_at for one in field):
        raise RuntimeError(f"the round is {round_['state']}, or a tab has no standings")
    scores = dict(sql(site, "SELECT duel_id, score FROM tournaments_roundscore"))
    cards = rules.deal(round_["seed"])
    for one in field:
        if scores[one.entry["id"]] != (None if one.is_away else rules.score(cards, one.cells)):
            raise RuntimeError(f"entry {one.entry['id']} has a wrong score")
