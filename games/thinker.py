"""Asking the house. It thinks in another process, so that NumPy never loads in the server."""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import LifoQueue
from typing import Any

from django.utils.translation import gettext_noop as _

import games
from games import runtime
from games.core.refusals import Refusal

# The house's own runs, which must not wait behind a crowd's debriefs.
HOUSE = runtime.Queue("house")
JUDGING = runtime.Queue("judging", threads=min(4, os.cpu_count() or 1))
MAX_QUEUED = 200


class Thinker:
    """A low-priority process, started at the first question and again if it dies."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[str] | None = None
        self._turn = threading.Lock()

    def ask(self, function: str, *arguments: object) -> Any:
        """Call a function of `games.house`, named as in "player:play". All of it goes as JSON."""
        with self._turn:
            if self._process is None or self._process.poll() is not None:
                self._process = self._start()
            assert self._process.stdin and self._process.stdout
            with suppress(BrokenPipeError):
                print(json.dumps([function, arguments]), file=self._process.stdin, flush=True)
            if line := self._process.stdout.readline():
                return json.loads(line)
            raise Refusal("unavailable", retry_after=1)

    @staticmethod
    def _start() -> subprocess.Popen[str]:
        settings = {
            "PYTHONPATH": str(Path(games.__file__).parent.parent),
            "OPENBLAS_NUM_THREADS": "1",
            "OMP_NUM_THREADS": "1",
        }
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "games.house.thinking"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | settings,
        )


class Panel:
    """Several thinkers. The last to answer is asked first, so only a crowd starts the others."""

    def __init__(self, size: int) -> None:
        self._free = LifoQueue[Thinker]()
        for __ in range(size):
            self._free.put(Thinker())

    def ask(self, function: str, *arguments: object) -> Any:
        member = self._free.get()
        try:
            return member.ask(function, *arguments)
        finally:
            self._free.put(member)


def require_room(queue: runtime.Queue = HOUSE) -> None:
    """Refuse new work while the queue is full. A duel already open always gets its run."""
    if queue.jobs().count() >= MAX_QUEUED:
        text = _("The computer is busy. Try again in a minute.")
        raise Refusal("unavailable", text, retry_after=60)


# Does the jobs of `HOUSE`.
thinker = Thinker()
# Does those of `JUDGING`.
judges = Panel(JUDGING.threads)
# Answers what a request waits for, such as a hint, so that it waits behind no job.
adviser = Thinker()
