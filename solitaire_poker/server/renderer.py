"""A second process, which renders the commonest pages while this one is busy with a crowd.

All threads of a process share one interpreter, so only another process can use a second core.
It holds no socket and stores no move. If it dies, its pages are rendered here.
"""

import logging
import math
import pickle
import subprocess
import time
from contextlib import suppress
from typing import Any

from django.http import HttpResponse

from games.live.sockets import by_player
from games.realtime.hub import hub
from games.realtime.threads import Lane
from solitaire_poker.server.children import start_module

logger = logging.getLogger(__name__)

# It takes as much memory as an idle server, so a site with fewer players connected never starts it.
CROWD = 800
ROUTES = ("lobby", "table")
# More would wait here, where nothing puts a table's page first.
MOST_AT_ONCE = 3
LOOK_SECONDS, RETRY_SECONDS = 1, 30
_SCOPE = ("type", "scheme", "method", "path", "query_string", "headers", "client", "server")


class Renderer:
    def __init__(self) -> None:
        self._lane = Lane("renderer")
        self._process: subprocess.Popen[bytes] | None = None
        self._started_at = -math.inf
        self._asked = 0

    def start_in_a_crowd(self) -> None:
        hub.every(LOOK_SECONDS, self._look)

    def can_take(self, scope: dict[str, Any]) -> bool:
        if self._process is None or self._asked >= MOST_AT_ONCE or scope["method"] != "GET":
            return False
        return "route" in scope and scope["route"].view_name in ROUTES

    async def render(self, scope: dict[str, Any]) -> HttpResponse | None:
        """None if the process has died."""
        self._asked += 1
        try:
            return await self._lane.run(self._ask, {key: scope[key] for key in _SCOPE})
        finally:
            self._asked -= 1

    async def _look(self) -> None:
        is_wanted = self._process is None and len(by_player) >= CROWD
        if is_wanted and time.monotonic() - self._started_at >= RETRY_SECONDS:
            self._started_at = time.monotonic()
            await self._lane.run(self._start)

    def _start(self) -> None:
        process = start_module(
            "solitaire_poker.server.rendering", stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        if _exchange(process, None):
            self._process = process

    def _ask(self, scope: dict[str, Any]) -> HttpResponse | None:
        response: HttpResponse | None = _exchange(self._process, scope) if self._process else None
        if response is None:
            self._process = None
        return response


def _exchange(process: subprocess.Popen[bytes], question: object) -> Any:
    assert process.stdin and process.stdout
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        pickle.dump(question, process.stdin)
        process.stdin.flush()
        return pickle.load(process.stdout)
    process.kill()
    with suppress(OSError):
        process.communicate()
    logger.warning("The process that renders pages ended with status %s", process.wait())
    return None


renderer = Renderer()
