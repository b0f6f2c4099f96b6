"""Several workers on one port. One that dies is replaced."""

import logging
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from django.conf import settings
from prometheus_client.multiprocess import mark_process_dead

import solitaire_poker
from solitaire_poker.environment import PREFIX

logger = logging.getLogger(__name__)

_LOOK_SECONDS = 0.25
_DRAIN_SECONDS = 4.5
_CODE = str(Path(solitaire_poker.__file__).parents[1])


def supervise(listener: socket.socket, count: int, socket_variable: str) -> int:
    # Not an Event: a handler that takes a lock can deadlock with the code that it interrupts.
    signals: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda received, __: signals.append(received))

    with tempfile.TemporaryDirectory(prefix="solitaire-poker-metrics-") as metrics:
        shared = {
            socket_variable: str(listener.fileno()),
            f"{PREFIX}SECRET_KEY": settings.SECRET_KEY,
            "PROMETHEUS_MULTIPROC_DIR": metrics,
            # With -P, a worker runs this very code, whatever the current folder holds.
            "PYTHONPATH": os.pathsep.join(filter(None, [_CODE, os.environ.get("PYTHONPATH")])),
        }

        def start() -> subprocess.Popen[bytes]:
            command = [sys.executable, "-P", "-m", "solitaire_poker", "serve"]
            return subprocess.Popen(command, env=os.environ | shared, pass_fds=[listener.fileno()])

        workers = [start() for __ in range(count)]
        while not signals:
            for place, worker in enumerate(workers):
                if (status := worker.poll()) is not None:
                    logger.error("Worker %s ended with status %s; replacing it", worker.pid, status)
                    mark_process_dead(worker.pid, metrics)  # type: ignore[no-untyped-call]
                    workers[place] = start()
            time.sleep(_LOOK_SECONDS)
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
