"""The lobby and the table, as their scripts use the network."""

import asyncio
import re
import time

from benchmarks.tabs import socket
from benchmarks.tabs.link import Link
from benchmarks.tabs.timers import Timers, backoff

INBOX_REST_MS = 15000
LINGER_MS = 1500
RETRY_MS, LONGEST_RETRY_MS = 1500, 10000
_AGAIN = re.compile(rb'hx-get="([^"]+)"\s+hx-trigger="load delay:(\d+)ms"')


class Page:
    def __init__(self, tab):
        self.tab, self.browser, self.timers = tab, tab.browser, Timers()
        self._sockets, self._probe = [], None

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for each in self._sockets:
            each.close()
        self.timers.stop()
        for fault in self.timers.faults:
            raise fault

    def open_socket(self, *arguments, **options):
        self._sockets.append(socket.KeptSocket(self, *arguments, **options))
        return self._sockets[-1]

    def follow_inbox(self, path):
        return self.open_socket(path, lambda message: None, rest_ms=INBOX_REST_MS)

    def reachable(self):
        if self._probe is None or self._probe.done():
            self._probe = self.timers.spawn(socket.probe(self.browser))
        return asyncio.shield(self._probe)


class TablePage(Page):
    def __init__(self, tab, duel):
        super().__init__(tab)
        self.path, self.over = f"/duels/{duel['id']}/", asyncio.Event()
        self._worded, self._fetching = self.outline(duel), None
        self.link = Link(self, duel, self._on_change)
        self.link.socket.inbox = self._hear_inbox

    def _hear_inbox(self, message):
        if (duel_id := self.link.duel["id"]) in message.get("unread", ()):
            self.link.socket.send({"type": "read", "duel": duel_id})

    @staticmethod
    def outline(duel):
        return duel["state"], duel["invited"], [run["player"] for run in duel["runs"]]

    def _on_change(self):
        duel = self.link.duel
        if duel["state"] == "over":
            self.over.set()
        elif self.outline(duel) != self._worded:
            self._worded = self.outline(duel)
            self.fetch("parts")

    async def show_result(self):
        await self.over.wait()
        await asyncio.sleep(LINGER_MS / 1000)
        await self.fetch("whole")
        self.timers.spawn(self._ask_for_luck())

    async def _ask_for_luck(self):
        """As htmx does, for as long as the answer asks for it."""
        path = f"{self.path}luck/"
        while True:
            began = time.perf_counter()
            answer = await self.browser.fetch("GET", path)
            if not (self.tab.note_page(began, answer) and (again := _AGAIN.search(answer.body))):
                return
            path = again[1].decode()
            await asyncio.sleep(int(again[2]) / 1000)

    def fetch(self, what):
        if self._fetching:
            self._fetching.cancel()
        self._fetching = self.timers.spawn(self._until_fetched(f"{self.path}?{what}"))
        return self._fetching

    async def _until_fetched(self, path):
        failures, mine = 0, asyncio.current_task()
        while mine is self._fetching:
            began = time.perf_counter()
            answer = await self.browser.fetch("GET", path)
            if self.tab.note_page(began, answer):
                return
            await asyncio.sleep(
                backoff(failures, RETRY_MS, LONGEST_RETRY_MS, 1000 * answer.asked) / 1000
            )
            failures += 1
