"""A guest in one tab: the lobby, Play now, 50 cards, the opponent's last ones, the result."""

import asyncio
import re
import secrets
import time
import zlib
from dataclasses import dataclass, field

import orjson

from benchmarks.bots import PLANS, chance
from benchmarks.tabs.browser import Browser
from benchmarks.tabs.pages import Page, TablePage
from games import rules

# What the player takes, on average.
SECONDS = {"lobby": 5, "start": 3, "card": 5, "result": 10, "reload": 10}
_DUEL = re.compile(rb'<script id="duel" type="application/json">(.*?)</script>')


@dataclass
class Readings:
    moves: list = field(default_factory=list)
    pages: list = field(default_factory=list)
    failed_pages: int = 0
    cycles: int = 0


class Tab:
    """`crowd` has the `readings`, and `pause(what)`, which waits as the player would."""

    def __init__(self, port, crowd):
        self.browser, self.crowd = Browser(port), crowd
        self.table = self.pressed_at = None
        self.seated = asyncio.Event()

    async def play_on(self, head_start=False):
        try:
            if head_start:
                self.browser.cookies["csrftoken"] = secrets.token_hex(16)
                while not (path := await self.press_play_now()):
                    await self.crowd.pause("reload")
                await self.play_at(path, head_start=True)
                self.seated.set()
            while True:
                await self.cycle()
        finally:
            self.browser.close()

    async def cycle(self):
        await self.load("/")
        with Page(self) as lobby:
            lobby.follow_inbox("/ws/lobby/")
            await self.crowd.pause("lobby")
            path = await self.press_play_now()
        await (self.play_at(path) if path else self.crowd.pause("reload"))

    async def press_play_now(self):
        form = (
            f"csrfmiddlewaretoken={self.browser.cookies['csrftoken']}&once={secrets.token_hex(8)}"
        )
        more, began = ["Content-Type: application/x-www-form-urlencoded"], time.perf_counter()
        answer = await self.browser.fetch("POST", "/duels/quick/", form.encode(), more, patience=60)
        if self.note_page(began, answer) and answer.headers["location"] != "/":
            return answer.headers["location"]

    async def play_at(self, path, head_start=False):
        duel = orjson.loads(_DUEL.search((await self.load(path)).body)[1])
        # Both players rush to the same random card, so that a crowd's duels end at an even rate.
        rushed = zlib.crc32(path.encode()) % rules.PILE_SIZE if head_start else None
        with TablePage(self, duel) as self.table:
            cells = await self._run(self.table.link, rushed)
            await self.table.show_result()
            link = self.table.link
            if rules.score(rules.deal(link.duel["seed"]), cells) != link.run["score"]:
                raise RuntimeError(f"duel {duel['id']} has a wrong score: {cells}, {link.run}")
            self.crowd.readings.cycles += 1
            await self.crowd.pause("result")
        self.table = None

    async def _run(self, link, rushed):
        while link.run["state"] == "waiting":
            if rushed is None:
                await self.crowd.pause("start")
            await link.command(type="start")
        cells = chance.choice(PLANS)
        while link.run["state"] == "playing" and (n := link.run["placed"]) < rules.PILE_SIZE:
            if n >= (rushed or 0):
                self.seated.set()
                # Timed from when it was due, however late the load generator is.
                self.pressed_at = await self.crowd.pause("card", first=n == rushed)
            if link.run["state"] == "playing":
                await link.command(type="place", n=n, cell=cells[n])
            if self.pressed_at:
                self.crowd.readings.moves.append(time.perf_counter() - self.pressed_at)
            self.pressed_at = None
        return cells[: link.run["placed"]]

    async def load(self, path):
        """A player whose page does not come reloads it."""
        while True:
            began = time.perf_counter()
            if self.note_page(began, answer := await self.browser.fetch("GET", path, patience=60)):
                return answer
            await self.crowd.pause("reload")

    def note_page(self, began, answer):
        if answer.status >= 503:
            self.crowd.readings.failed_pages += 1
            return False
        if answer.status >= 400:
            raise RuntimeError(f"a page answered {answer.status}")
        self.crowd.readings.pages.append(time.perf_counter() - began)
        return True
