"""What static/js/table/link.js does, for a player who gives one command at a time."""

import asyncio

import orjson

from benchmarks.tabs.timers import backoff, now

RESEND_MS = 1200
LONGEST_RESEND_MS = 4000
POLL_MS = 2500
LONGEST_POLL_MS = 15000
START_MS = 8000
_PROGRESS = ["waiting", "sealed", "playing", "done"]


class Link:
    def __init__(self, page, duel, on_change):
        self.page, self.timers, self.duel, self.on_change = page, page.timers, duel, on_change
        self.sent = self.answered = self.by_socket = None
        self.resends = self.failures = self.quiet_until = self.watchers = 0
        self.in_flight = self.held = False
        self.socket = page.open_socket(f"/ws/duels/{duel['id']}/", self.hear, self.on_state)

    @property
    def run(self):
        return self.duel["runs"][self.duel["my_seat"]]

    def command(self, **message):
        """A future that ends when the command is done, refused or given up."""
        self.sent, self.answered = message, asyncio.get_running_loop().create_future()
        if message["type"] == "start":
            self.hold()
        self.transmit()
        return self.answered

    def hold(self):
        self.held = True
        self.timers.set(START_MS, self.settle)

    def settle(self):
        self.timers.clear(self.settle, self.resend)
        self.sent, self.held = None, False
        if not self.answered.done():
            self.answered.set_result(None)

    def on_state(self, is_open):
        if is_open or self.by_socket is not False:
            self.by_socket = is_open
            self.poll_later()
            self.transmit()

    def hear(self, message):
        if self.held:
            self.held = False
            self.transmit()
        self.watchers = message.get("watchers", self.watchers)
        match message:
            case {"type": "duel"} if not self._is_behind(message):
                self.duel = message
                self.on_change()
            case {"type": "placed", "seat": seat, "n": n} if seat == self.duel["my_seat"]:
                # The answer to a move that was sent twice may come after the next one's.
                if n >= self.run["placed"]:
                    self.run.update(placed=n + 1, score=message["score"])
            case {"type": "error", "retry_after": seconds}:
                self.quiet_until = max(self.quiet_until, now() + 1000 * seconds)
            case {"type": "error"} if self.sent and message["code"] != "run_over":
                self.timers.faults.append(RuntimeError(f"a command was refused: {message}"))
        if self.sent and self._is_done():
            self.settle()

    def _is_behind(self, told):
        def progress(duel):
            run = duel["runs"][duel["my_seat"]]
            return duel["state"] == "over", _PROGRESS.index(run["state"]), run["placed"] or 0

        return progress(told) < progress(self.duel)

    def _is_done(self):
        if self.sent["type"] == "start":
            return self.run["state"] != "waiting"
        return self.run["state"] == "done" or self.run["placed"] > self.sent["n"]

    def resend(self):
        self.transmit(overdue=True)

    def transmit(self, overdue=False):
        if not self.sent:
            return
        self.resends = self.resends + 1 if overdue else 0
        if overdue or self.held:
            self.socket.ping()
        if overdue or self.by_socket is False:
            self.request(None if self.held else self.sent)
        elif not self.held:
            shown = {"watchers": self.watchers} if self.sent["type"] == "place" else {}
            self.socket.send(self.sent | shown)
        pause = backoff(self.resends, RESEND_MS, LONGEST_RESEND_MS) if self.resends else RESEND_MS
        self.timers.set(max(pause, self.quiet_until - now()), self.resend)

    def request(self, sent):
        """Posts a command or, given none, reads the duel."""
        if not self.in_flight and now() >= self.quiet_until:
            self.in_flight = True
            self.timers.spawn(self._ask(sent))

    async def _ask(self, sent):
        browser, path = self.page.browser, f"/api/v1/duels/{self.duel['id']}"
        if sent:
            more = (
                "Content-Type: application/json",
                f"X-CSRFToken: {browser.cookies['csrftoken']}",
            )
            body = orjson.dumps({name: sent[name] for name in sent.keys() - {"type"}})
            answer = await browser.fetch("POST", f"{path}/{sent['type']}", body, more)
        else:
            answer = await browser.fetch("GET", path)
        self.in_flight, waiting = False, self.sent
        self.failures = 0 if answer.status < 429 else self.failures + 1
        if answer.asked:
            self.quiet_until = now() + 1000 * answer.asked
        if answer.status == 200:
            told = "placed" if sent and sent["type"] == "place" else "duel"
            was_held = self.held
            self.hear(orjson.loads(answer.body) | {"type": told})
            if not (sent or was_held) and waiting and waiting is self.sent:
                self.after_poll()

    def after_poll(self):
        self.transmit()

    def poll_later(self):
        self.timers.clear(self.poll)
        if not self.by_socket:
            self.timers.set(backoff(self.failures, POLL_MS, LONGEST_POLL_MS), self.poll)

    def poll(self):
        if not self.sent:
            self.request(None)
        self.poll_later()
