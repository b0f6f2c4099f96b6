"""The benchmark's simulated tab sends exactly what a real one sends.

When this fails, change `benchmarks/tabs/` to do as the scripts now do, and then `CYCLE`.
"""

import asyncio
import json
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.tabs import link, pages, socket, timers
from benchmarks.tabs.browser import kind
from benchmarks.tabs.tab import Readings, Tab
from tests.browser.table.conftest import DESK
from tests.browser.table.table import Table
from tests.support.bots import TOP_ROW
from tests.support.cluster import sql
from tests.support.site import ROOT
from tests.support.waiting import until

CYCLE = {
    "GET /": 1,
    "open /ws/lobby/": 1,
    "ping /ws/lobby/": 1,
    "POST /duels/quick/": 1,
    "GET /duels/ID/": 1,
    "open /ws/duels/ID/": 1,
    "inbox /ws/duels/ID/": 1,
    "GET /duels/ID/?parts": 1,
    "ping /ws/duels/ID/": 2,
    "start /ws/duels/ID/": 1,
    "place /ws/duels/ID/": 50,
    "read /ws/duels/ID/": 2,
    "GET /duels/ID/?whole": 1,
    "GET /duels/ID/luck/": 1,
}
# What these timers send depends on the machine's speed. So they are stopped in both tabs, and
# their lengths are compared instead.
STOP_TIMERS = """{
    const set = setTimeout;
    const stopped = ["ping", "drop", "transmit", "refuse"];
    window.setTimeout = (work, ...rest) => (stopped.includes(work.name) ? 0 : set(work, ...rest));
}"""
STOPPED = ("ping", "drop", "resend", "settle")


@pytest.mark.parametrize(
    ("script", "simulation"),
    [("table/socket.js", socket), ("net/reachable.js", socket), ("table/link.js", link)],
)
def test_the_timers_are_as_long(script, simulation):
    # A simulated tab plays no called round.
    lengths = re.findall(r"^const (?!CALL_)(\w+_MS) = (.*);", _script(script), re.MULTILINE)
    assert lengths
    for name, length in lengths:
        assert getattr(simulation, name) == json.loads(length), name


def test_the_pages_timers_are_as_long():
    assert f"restMs: {pages.INBOX_REST_MS}," in _script("../lobby/inbox.js")
    assert f"LINGER_MS = {pages.LINGER_MS};" in _script("table/live.js")
    for name in ("RETRY_MS", "LONGEST_RETRY_MS"):
        assert f"const {name} = {getattr(pages, name)};" in _script("table/parts.js")


def _script(name):
    return (ROOT / "static/js" / name).read_text()


def test_a_whole_cycle_sends_the_same(rigged, new_page, monkeypatch):
    assert real_cycle(rigged, new_page(rigged, **DESK)) == CYCLE
    set_timer = timers.Timers.set
    monkeypatch.setattr(
        timers.Timers, "set", lambda t, ms, f: f.__name__ in STOPPED or set_timer(t, ms, f)
    )
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, simulated_cycle(rigged)).result() == CYCLE


class Opponent:
    """Sits down and starts after the tab has opened its table, and ends after the tab has."""

    def __init__(self, site, duel_id):
        self.site, self.duel_id, self.bot = site, duel_id, site.guest()

    def sit_down(self):
        self.bot.do("accept", self.duel_id)
        self._until_read()
        self.bot.do("start", self.duel_id)

    def end(self):
        until(lambda: self.bot.duel(self.duel_id)["runs"][0]["state"] == "done", "the 50th card")
        self._until_read()
        self.bot.place(self.duel_id, TOP_ROW[:3])
        self.bot.do("finish", self.duel_id)
        self._until_read()

    def _until_read(self):
        unread = """SELECT 1 FROM games_notice n JOIN games_duel d ON d.id = n.duel_id
            WHERE d.id = %s AND n.player_id = d.opener_id AND NOT n.read"""
        until(lambda: not sql(self.site, unread, self.duel_id), "the tab to read its notice")


def real_cycle(site, page):
    sent, pongs, table = Counter(), Counter(), Table(page)

    def count_request(request):
        address = urlsplit(request.url)
        # How often luck is asked for again depends on the machine's speed.
        if not address.path.startswith("/static/") and "tries" not in address.query:
            sent[kind(request.method, f"{address.path}?{address.query}".rstrip("?"))] += 1

    def count_socket(opened):
        sent[kind("open", path := urlsplit(opened.url).path)] += 1
        opened.on("framesent", lambda text: sent.update([kind(json.loads(text)["type"], path)]))
        opened.on("framereceived", lambda text: pongs.update([json.loads(text)["type"]]))

    def wait_for_pongs(count):
        until(lambda: page.wait_for_timeout(1) or pongs["pong"] == count, "the sockets")

    page.context.on("request", count_request)
    page.on("websocket", count_socket)
    page.add_init_script(STOP_TIMERS)
    table.remember({"introSeen": True})
    page.goto("/")
    wait_for_pongs(1)
    page.get_by_role("button", name="Play now").first.click()
    wait_for_pongs(2)
    opponent = Opponent(site, page.url.split("/")[-2])
    with page.expect_response(re.compile(r"\?parts")):
        opponent.sit_down()
    table.start()
    table.play(TOP_ROW, table.type)
    opponent.end()
    expect(table.result).to_be_visible()
    until(lambda: page.wait_for_timeout(1) or sent["GET /duels/ID/luck/"], "the luck")
    page.wait_for_timeout(1000)
    return sent


async def simulated_cycle(site):
    class Player:
        readings = Readings()

        async def pause(self, what, first=False):
            if what == "lobby":
                await asyncio.to_thread(until, lambda: tab.browser.sent["ping /ws/lobby/"])
            if what == "start":
                await asyncio.to_thread(until, lambda: tab.table.link.socket.ponged_at)
                opponent = await asyncio.to_thread(Opponent, site, tab.table.link.duel["id"])
                await asyncio.to_thread(opponent.sit_down)
                await asyncio.to_thread(until, lambda: len(self.readings.pages) == 4)
                self.ending = asyncio.create_task(asyncio.to_thread(opponent.end))
            if what == "result":
                await self.ending
                await asyncio.to_thread(until, lambda: tab.browser.sent["GET /duels/ID/luck/"])
            return time.perf_counter()

    tab = Tab(site.port, Player())
    await asyncio.wait_for(tab.cycle(), 120)
    tab.browser.close()
    return {sent: count for sent, count in tab.browser.sent.items() if "?tries" not in sent}
