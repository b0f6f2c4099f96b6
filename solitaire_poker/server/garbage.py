"""Keeping Python's garbage collector from stopping the games.

A full collection walks every socket and room, which with thousands takes seconds. So what has
lasted a few seconds is frozen: it is still freed when its last reference goes, but no longer
walked. Requests and sockets break their own reference cycles as they end, and a full collection
comes only when memory has grown beyond what the open connections explain.
"""

import gc
import sys
from collections.abc import Callable

from games.realtime.hub import hub

YOUNG_SECONDS, LOOK_SECONDS = 0.25, 5
# About twice what a player's socket and their half of a room hold.
BLOCKS_A_CONNECTION = 1000
_NEVER = 2**31 - 1


def collect_gently(connections: Callable[[], int]) -> None:
    gc.collect()
    gc.freeze()
    gc.set_threshold(2000, 2, _NEVER)
    usual = sys.getallocatedblocks()

    def unexplained() -> int:
        return sys.getallocatedblocks() - BLOCKS_A_CONNECTION * connections()

    async def collect_young() -> None:
        # Python goes by net growth, which on a steady server lets them pile up for a long pause.
        gc.collect(1)

    async def collect_the_rest() -> None:
        nonlocal usual
        if has_grown := unexplained() > 2 * usual:
            gc.unfreeze()
        gc.collect()
        gc.freeze()
        if has_grown:
            usual = max(usual, unexplained())

    hub.every(YOUNG_SECONDS, collect_young)
    hub.every(LOOK_SECONDS, collect_the_rest)
