"""Several workers on one port. One that dies is replaced."""

import logging
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time

from prometheus_client.multiprocess import mark_process_dead

logger = logging.getLogger(__name__)

_LOOK_SECONDS = 0.25
_DRAIN_SECONDS = 4.5


def supervise(listener: socket.socket, count: int, socket_variable: str) -> int:
    stopping = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *__: stopping.set())

    with tempfile.TemporaryDirectory(prefix="solitaire-poker-metrics-") as metrics:
        shared = {socket_variable: str(listener.fileno()), "PROMETHEUS_MULTIPROC_DIR": metrics}

        def start() -> subprocess.Popen[bytes]:
            return subprocess.Popen(
                [sys.executable, "-m", "solitaire_poker", "serve"],
                env=os.environ | shared,
                pass_fds=[listener.fileno()],
            )

        workers = [start() for __ in range(count)]
        while not stopping.wait(_LOOK_SECONDS):
            for place, worker in enumerate(workers):
                if (status := worker.poll()) is not None:
                    logger.error("Worker %s ended with status %s; replacing it", worker.pid, status)
                    mark_process_dead(worker.pid, metrics)  # type: ignore[no-untyped-call]
                    workers[place] = start()
        listener.close()
        _stop(workers)
    return 0


def _stop(workers: list[subprocess.Popen[bytes]]) -> None:
    for worker in workers:
        worker.terminate()
    deadline = time.monotonic() + _DRAIN_SECONDS
    for worker in workers:
        try:
            worker.wait(max(0, deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            worker.kill()
