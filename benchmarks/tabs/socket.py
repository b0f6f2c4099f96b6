"""What static/js/table/socket.js and static/js/net/reachable.js do."""

import asyncio

import orjson

from benchmarks.tabs.browser import kind
from benchmarks.tabs.timers import backoff, now
from benchmarks.wire import Socket

PING_MS = 7000
LONGEST_REST_MS = 15000
PATIENCE_MS = 6000
HANDSHAKE_MS = 12000
TABLE_RETRY_MS = [300, 5000]
OTHER_RETRY_MS = [3000, 20000]
# Of reachable.js.
TIMEOUT_MS = 8000
FIRST_MS = 500
LONGEST_MS = 3000


async def probe(browser):
    failures = 0
    while (
        answer := await browser.fetch("GET", "/healthz", patience=TIMEOUT_MS / 1000)
    ).status >= 500:
        await asyncio.sleep(backoff(failures, FIRST_MS, LONGEST_MS, 1000 * answer.asked) / 1000)
        failures += 1


class _Wire(Socket):
    owner = None
    _wanted = None

    def on_frame(self, frame, at):
        if self.owner:
            # The lobby's lists are large, and a tab sends nothing because of them.
            self.owner.hear({} if frame.startswith(b'{"type":"lists"') else orjson.loads(frame))

    def _settle(self, payload, at):
        if self.owner and self.was_accepted:
            self.owner.opened()

    def connection_lost(self, error):
        if self.owner:
            self.owner.drop()


class KeptSocket:
    def __init__(self, page, path, on_message, on_state=lambda is_open: None, rest_ms=PING_MS):
        self.page, self.timers, self.path, self.rest_ms = page, page.timers, path, rest_ms
        self.on_message, self.on_state = on_message, on_state
        self.at_table = path.startswith("/ws/duels/")
        self.wire = self.opening = self.pinged_at = None
        self.failures = self.asked_ms = self.ponged_at = 0
        self.is_open = False
        self.inbox = None
        self.connect()

    def connect(self):
        self.wire = _Wire()
        self.wire.owner = self
        self.opening = self.timers.spawn(self._dial(self.wire))
        self.timers.set(self.handshake_ms(), self.drop)

    async def _dial(self, wire):
        try:
            await self.page.browser.open_socket(self.path, wire)
        except OSError:
            self.drop()

    def handshake_ms(self):
        return HANDSHAKE_MS

    def opened(self):
        self.is_open = True
        self.on_state(True)
        self.ping()
        if self.inbox:
            self.send({"type": "inbox"})

    def ping(self, patience_ms=PATIENCE_MS):
        if self.pinged_at is None and self.send({"type": "ping"}):
            self.timers.clear(self.ping)
            self.pinged_at = now()
            self.timers.set(patience_ms, self.drop)

    def hear(self, message):
        if message.get("type") == "error":
            self.asked_ms = 1000 * message.get("retry_after", 0)
        is_pong = message.get("type") == "pong" and self.pinged_at is not None
        if is_pong:
            self.pinged_at, self.ponged_at = None, now()
            self.failures = self.asked_ms = 0
            self.timers.clear(self.drop)
        if self.pinged_at is None:
            self.rest(is_pong)
        (self.inbox if self.inbox and message.get("type") == "inbox" else self.on_message)(message)

    def rest(self, after_pong):
        self.timers.set(min(self.rest_ms, self.ponged_at + LONGEST_REST_MS - now()), self.ping)

    def send(self, message):
        if self.is_open:
            self.page.browser.sent[kind(message["type"], self.path)] += 1
            self.wire.send(message)
            if "watchers" in message:
                self.ponged_at = now()
        return self.is_open

    def close(self):
        self.timers.clear(self.ping, self.drop, self.connect)
        self.opening.cancel()
        if self.wire:
            self.wire.owner = None
            self.wire.hang_up()
        self.wire, self.pinged_at, self.is_open = None, None, False

    def drop(self):
        self.close()
        self.retry()
        self.failures += 1
        self.on_state(False)

    def retry(self):
        pauses = TABLE_RETRY_MS if self.at_table else OTHER_RETRY_MS
        pause = backoff(self.failures, *pauses, self.asked_ms)
        if self.at_table and not self.failures:
            self.timers.set(pause, self.connect)
        else:
            self.opening = self.timers.spawn(self._when_reachable(pause))

    async def _when_reachable(self, pause):
        await self.page.reachable()
        self.timers.set(pause, self.connect)
