"""Which threads do each pool's work, how many may wait, and for how many seconds."""

import math
import os
from collections.abc import Callable
from functools import partial
from typing import TypeVar, TypeVarTuple

from django.conf import settings

from games.core.pools import Pool
from games.realtime.threads import reconnecting
from games.realtime.workers import Line, Workers

T = TypeVar("T")
Args = TypeVarTuple("Args")

THREADS = 8
# Under a browser's own patience, so that an answer which is begun is still wanted.
PATIENCE = 6

_HALF_THE_CORES = min(4, max(1, (os.cpu_count() or 1) // 2))

shared = Workers(
    "pages",
    {
        Pool.SOCKETS: Line(5000, PATIENCE),
        Pool.DEADLINES: Line(1, math.inf),
        Pool.TABLES: Line(1000, PATIENCE),
        Pool.STARTS: Line(2000, PATIENCE),
        Pool.PARTS: Line(2000, PATIENCE),
        # Ahead of the lobby, or those turned away would reload it and keep everyone out for good.
        Pool.NEW_GAMES: Line(1000, PATIENCE),
        Pool.PAGES: Line(1000, PATIENCE),
        Pool.NEWS: Line(100, math.inf),
    },
    # While one waits for PostgreSQL another can compute. SQLite makes nobody wait for a network.
    at_once=1 if "sqlite" in settings.DATABASES["default"]["ENGINE"] else 2,
    threads=THREADS,
)
# A move must not wait behind pages while its clock runs out.
_moves = Workers("posted moves", {Pool.MOVES: Line(1000, PATIENCE)}, at_once=4, threads=4)
_passwords = Workers("passwords", {Pool.PASSWORDS: Line(200, 60)}, _HALF_THE_CORES, _HALF_THE_CORES)
# These only wait for another process, where `games.jobs.adviser` gives each asker a turn.
_hints = Workers("hints", {Pool.HINTS: Line(200, PATIENCE)}, at_once=THREADS, threads=THREADS)

workers = {pool: each for each in (shared, _moves, _passwords, _hints) for pool in each.lines}
lines = {pool: each.lines[pool] for pool, each in workers.items()}


async def in_spare_time(work: Callable[[*Args], T], *args: *Args) -> T:
    """For news that is merged while it waits, so that a busy server words less of it."""
    return await shared.run(Pool.NEWS, partial(reconnecting, work, *args), lambda: False)
