"""One serving process: Daphne on a socket that is already listening."""

import asyncio
import os
import signal
import socket
import sys
import time
from collections.abc import Callable
from typing import Any

from solitaire_poker.server.reactor import reactor  # isort: skip

from games.realtime.hub import hub
from games.realtime.lines import PATIENCE
from solitaire_poker.server import garbage, twisted_log
from solitaire_poker.server.connections import SteadyServer
from solitaire_poker.server.protocols import BoundedRequest, BoundedRequests, BoundedSocket

# Above 4 KB a message is refused. Above this it is not even read, and the socket is closed.
MAX_FRAME_BYTES = 128 * 1024
SERVICE_RESTART = 1012


class Worker(SteadyServer):
    def __init__(self, application: Any, listener: socket.socket, supervised: bool) -> None:
        super().__init__(
            application,
            endpoints=["adopted in `_begin`"],
            signal_handlers=False,
            ready_callable=self._begin,
            websocket_max_message_size=MAX_FRAME_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
            websocket_timeout=-1,
            # Longer than a socket may wait in line, so that it is told why it is refused.
            websocket_handshake_timeout=2 * PATIENCE,
            server_name="",
        )
        self.endpoints: list[str] = []
        self._listener = listener
        self._supervisor = os.getppid() if supervised else None
        self._draining = False

    def _begin(self) -> None:
        twisted_log.listen()
        self.ws_factory.protocol = BoundedSocket
        # A bad frame gets a close code, where Autobahn would just drop the connection.
        self.ws_factory.setProtocolOptions(failByDrop=False)
        listener = self._listener
        listener.setblocking(False)
        # Accepted connections inherit it. Without it an answer can wait 40 ms for a TCP ack.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._port = reactor.adoptStreamPort(
            listener.fileno(), listener.family, BoundedRequests(self)
        )
        listener.close()
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_event_loop().add_signal_handler(number, lambda: hub.spawn(self._drain()))
        if self._supervisor:
            hub.every(1, self._follow_supervisor)
        garbage.collect_gently(lambda: len(self.connections))
        hub.start()

    async def _follow_supervisor(self) -> None:
        if os.getppid() != self._supervisor:
            await self._drain()

    async def _drain(self) -> None:
        """Answer what has arrived, tell sockets to come back, and exit."""
        from games.live.writer import writer

        if self._draining:
            return
        self._draining = True
        self._port.stopListening()
        await _until(lambda: not self._open(BoundedRequest) and not writer.busy, seconds=2)
        for protocol in self._open(BoundedSocket):
            if protocol.state == protocol.STATE_OPEN:
                protocol.sendCloseFrame(code=SERVICE_RESTART)
        await _until(lambda: not self._open(BoundedSocket), seconds=0.5)
        # All that was acknowledged is committed, so no thread is worth waiting for.
        os._exit(0)

    def _open(self, kind: type) -> list[Any]:
        connections = self.connections.items()
        return [
            c for c, notes in connections if isinstance(c, kind) and "disconnected" not in notes
        ]


async def _until(done: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while True:
        await asyncio.sleep(0.05)
        if done() or time.monotonic() >= deadline:
            return


def serve(listener: socket.socket, *, supervised: bool) -> int:
    from solitaire_poker.asgi import application  # isort: skip
    from django.urls import reverse

    from solitaire_poker.server.renderer import renderer

    # Several workers use the cores already.
    if not supervised and (os.cpu_count() or 1) > 1:
        renderer.start_in_a_crowd()
    reverse("lobby")  # Compiles the routes now, not during someone's first page.
    # A thread that renders a page gives way to the event loop after 0.2 ms instead of 5.
    sys.setswitchinterval(0.0002)
    Worker(application, listener, supervised).run()
    return 0
