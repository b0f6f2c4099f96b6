"""The server's threads, and the one way to reach them. Each keeps its database connection."""

import logging
import os
from collections.abc import Callable
from functools import partial
from typing import TypeVar, TypeVarTuple

from django.conf import settings
from django.db import connection

from games.core.logs import now_and_then
from games.core.refusals import Refusal
from games.core.storage import OUTAGE
from games.runtime.pool import Client, Pool, ThreadQueue

logger = logging.getLogger(__name__)

T = TypeVar("T")
Args = TypeVarTuple("Args")

PAGE_THREADS = 8
# Under a browser's own patience, so that an answer which is begun is still wanted.
PATIENCE, SOCKET_PATIENCE = 6, 11

_ON_SQLITE = "sqlite" in settings.DATABASES["default"]["ENGINE"]
_HALF_THE_CORES = min(4, max(1, (os.cpu_count() or 1) // 2))

# While one waits for PostgreSQL another can compute. SQLite makes nobody wait for a network.
_pages = Pool("pages", PAGE_THREADS, at_once=1 if _ON_SQLITE else 2)
# The four priorities.
SOCKETS = ThreadQueue("sockets", _pages, 5000, SOCKET_PATIENCE)
GAMES = ThreadQueue("games", _pages, 4000, PATIENCE)
PAGES = ThreadQueue("pages", _pages, 1000, PATIENCE)
NEWS = ThreadQueue("news", _pages)

# Requests that mostly wait: for the writer, a hash, the house or the disk.
MOVES = ThreadQueue("moves", Pool("moves", 4), 1000, PATIENCE)
PASSWORDS = ThreadQueue("passwords", Pool("passwords", _HALF_THE_CORES), 200, 60)
HINTS = ThreadQueue("hints", Pool("hints", 1), 200, 60)
DEBRIEFS = ThreadQueue("debriefs", Pool("debriefs", 1), 200, 60)
FILES = ThreadQueue("files", Pool("files", 1), 10_000, 60)

BACKGROUND = ThreadQueue("background", Pool("background", 4))
WRITER = ThreadQueue("writer", Pool("writer", 1))
# Threads start as they are needed, and each queue of jobs has a bound of its own.
JOBS = ThreadQueue("jobs", Pool("jobs", 100))

FOR_REQUESTS = (SOCKETS, GAMES, PAGES, NEWS, MOVES, PASSWORDS, HINTS, DEBRIEFS, FILES)
_NOBODY = Client()


async def in_thread(
    work: Callable[[*Args], T],
    *args: *Args,
    queue: ThreadQueue = BACKGROUND,
    client: Client = _NOBODY,
) -> T:
    """`work` must be safe to repeat: in an outage it is tried once more, on a new connection."""
    return await queue.run(partial(_reconnecting, work, *args), client)


def _reconnecting(work: Callable[[*Args], T], *args: *Args) -> T:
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
    """The answer while the database is down."""
    if now_and_then("outage", seconds=10):
        logger.error("The database does not answer: %s", str(error).partition("\n")[0])
    return Refusal("unavailable", retry_after=1)
