"""A worker: one serving process."""

import asyncio
import gc
import os
import signal
import socket
import sys
import time
from collections.abc import Callable

from solitaire_poker.asgi import application  # isort: skip  # It sets Django up.

from games.live.writer import writer
from games.runtime import loop
from solitaire_poker.server import twisted_log
from solitaire_poker.server.adapter import BoundedServer

SERVICE_RESTART = 1012


class Worker:
    def __init__(self, listener: socket.socket, *, supervised: bool) -> None:
        self.server = BoundedServer(application, listener, self._begin)
        self._supervisor = os.getppid() if supervised else None
        self._is_stopping = False

    def _begin(self) -> None:
        twisted_log.listen()
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_event_loop().add_signal_handler(number, lambda: loop.spawn(self._stop()))
        if self._supervisor:
            loop.repeat(1, self._follow_supervisor)
        loop.start()

    async def _follow_supervisor(self) -> None:
        if os.getppid() != self._supervisor:
            await self._stop()

    async def _stop(self) -> None:
        """Answer what has arrived, tell sockets to come back, and exit."""
        if self._is_stopping:
            return
        self._is_stopping = True
        self.server.stop_listening()
        await _while(lambda: self.server.has_requests() or writer.busy, seconds=2)
        self.server.close_sockets(SERVICE_RESTART)
        await _while(self.server.has_sockets, seconds=0.5)
        # All that was acknowledged is committed, so no thread is worth waiting for.
        os._exit(0)


async def _while(is_busy: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while True:
        await asyncio.sleep(0.05)
        if not is_busy() or time.monotonic() >= deadline:
            return


def serve(listener: socket.socket, *, supervised: bool) -> int:
    worker = Worker(listener, supervised=supervised)
    # A thread that renders a page gives way to the event loop after 1 ms instead of 5.
    sys.setswitchinterval(0.001)
    # A collection stops every game, so it skips the code's own objects and comes less often.
    gc.freeze()
    gc.set_threshold(10_000)
    worker.server.run()
    return 0
