"""Database work for the event loop, on a few threads that each keep their connection."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import connection

from games.core.refusals import Refusal
from games.core.storage import OUTAGE

logger = logging.getLogger(__name__)

T = TypeVar("T")
Args = TypeVarTuple("Args")

_QUIET_SECONDS = 10
_quiet_until = 0.0


class Lane:
    """A queue of its own, so that one kind of work never waits behind another."""

    def __init__(self, name: str, threads: int = 1) -> None:
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)

    async def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """`work` must be safe to repeat: it is tried again once on a new connection."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads, reconnecting, work, *args)


def reconnecting(work: Callable[[*Args], T], *args: *Args) -> T:
    try:
        return work(*args)
    except OUTAGE:
        connection.close()
    try:
        return work(*args)
    except OUTAGE as error:
        connection.close()
        raise outage(error) from None


def outage(error: Exception) -> Refusal:
    """The answer while the database is down. It is logged now and then, not at every request."""
    global _quiet_until
    if time.monotonic() >= _quiet_until:
        _quiet_until = time.monotonic() + _QUIET_SECONDS
        logger.error("The database does not answer: %s", str(error).partition("\n")[0])
    return Refusal("unavailable", retry_after=1)


in_database = Lane("database", threads=2).run
in_background = Lane("background").run
