"""Daphne's upkeep of connections, without its pause.

It walks all of them in one go every second, which with thousands holds up every move.
"""

import asyncio
import logging
import time
from functools import partial
from typing import Any

from solitaire_poker.server.reactor import reactor  # isort: skip  # noqa: F401
from daphne.server import Server

from games.realtime.hub import hub

logger = logging.getLogger(__name__)

TIMEOUTS_SECONDS = 2
_AT_A_TIME = 200


class SteadyServer(Server):  # type: ignore[misc]
    """A connection is forgotten once it has closed and its application has ended."""

    def application_checker(self) -> None:
        """`_ended` does its work. Our applications all end when their connection closes."""

    def timeout_checker(self) -> None:
        hub.spawn(self._check_timeouts())

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        notes = self.connections[protocol]
        scope["is_gone"] = partial(notes.__contains__, "disconnected")
        if scope["type"] == "websocket":
            scope["write_text"] = protocol.serverSend
        queue = super().create_application(protocol, scope)
        task = notes["application_instance"]
        task.add_done_callback(partial(self._ended, protocol))
        return queue

    def protocol_disconnected(self, protocol: Any) -> None:
        if notes := self.connections.get(protocol):
            notes.setdefault("disconnected", time.time())
            if "application_instance" not in notes:
                del self.connections[protocol]

    def _ended(self, protocol: Any, task: asyncio.Task[None]) -> None:
        notes = self.connections[protocol]
        del notes["application_instance"]
        if not task.cancelled() and (error := task.exception()):
            logger.error("A connection failed", exc_info=error)
            if "disconnected" not in notes:
                protocol.handle_exception(error)
        if "disconnected" in notes:
            self.connections.pop(protocol, None)

    async def _check_timeouts(self) -> None:
        try:
            for count, protocol in enumerate(list(self.connections), 1):
                if protocol in self.connections:
                    protocol.check_timeouts()
                if count % _AT_A_TIME == 0:
                    await asyncio.sleep(0.005)
        finally:
            asyncio.get_running_loop().call_later(TIMEOUTS_SECONDS, self.timeout_checker)
