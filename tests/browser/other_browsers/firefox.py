"""The installed Firefox, driven by WebDriver BiDi. Playwright can drive only a build of its own."""

import json
import os
import re
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.support.services import program
from tests.support.waiting import PATIENCE, until

_CENTRE = """(() => {
    const element = [...document.querySelectorAll(%s)].find(
        (e) => e.checkVisibility() && !e.disabled && (!%s || e.innerText.trim() === %s));
    element?.scrollIntoView({block: "nearest"});
    const box = element?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
})()"""


@contextmanager
def firefox(profile):
    command = [program("firefox-esr", "firefox"), "--headless", "--no-remote", "--profile", profile]
    log = profile / "output.log"
    with ExitStack() as stack:
        # All but loopback goes to a port of ours that takes no call, so Firefox reaches nobody.
        dead_end = stack.enter_context(socket.socket())
        dead_end.bind(("127.0.0.1", 0))
        _write_preferences(profile, dead_end.getsockname()[1])
        process = subprocess.Popen(
            [*command, "--remote-debugging-port", "0"],
            env={"HOME": profile, "PATH": os.environ["PATH"]},
            stdout=stack.enter_context(log.open("w")),
            stderr=subprocess.STDOUT,
        )
        stack.enter_context(process)
        stack.callback(process.terminate)
        url = until(lambda: re.search(r"ws://\S+(?=\n)", log.read_text()), "Firefox", patience=90)
        link = connect(f"{url[0]}/session", proxy=None, max_size=None, open_timeout=PATIENCE)
        yield Tab(stack.enter_context(link))


def _write_preferences(profile, proxy_port):
    preferences = {
        "network.dns.disabled": True,
        "network.proxy.type": 1,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.proxy.socks": "127.0.0.1",
        "network.proxy.socks_port": proxy_port,
        "intl.accept_languages": "en",
    }
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))


class Tab:
    """`errors` has what its scripts have thrown."""

    def __init__(self, link):
        self._link, self._ids, self.errors = link, count(), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self._link.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (message := json.loads(self._link.recv(3 * PATIENCE)))["type"] == "event":
            if message["params"]["type"] == "javascript":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def go(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def value(self, expression):
        answer = self.send(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self.context},
            awaitPromise=False,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def text(self, selector):
        return self.value(f"document.querySelector({json.dumps(selector)})?.textContent.trim()")

    def centre(self, selector, text=""):
        script = _CENTRE % tuple(map(json.dumps, (selector, text, text)))
        x, y = until(lambda: self.value(script), f"{selector} {text}")
        return {"type": "pointerMove", "x": x, "y": y}

    def click(self, selector, text="", times=1):
        press = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self._act("pointer", [self.centre(selector, text), *press * times])

    def drag(self, source, target):
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act(
            "pointer", [self.centre(source), down, self.centre(target) | {"duration": 50}, up]
        )

    def type(self, keys):
        self._act("key", [{"type": t, "value": key} for key in keys for t in ("keyDown", "keyUp")])

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])
