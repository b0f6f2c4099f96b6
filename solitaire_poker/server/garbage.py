"""Keeping Python's garbage collector from stopping the games.

A full collection walks every socket and room, and by default comes every few seconds. Young
objects are still collected as they come; the rest only once memory has doubled.
"""

import gc
import sys

LOOK_SECONDS = 10
_NEVER = 2**31 - 1


class Collector:
    def __init__(self) -> None:
        gc.collect()
        gc.freeze()
        gc.set_threshold(5000, 2, _NEVER)
        self._after_last = sys.getallocatedblocks()

    async def collect_if_grown(self) -> None:
        if sys.getallocatedblocks() > 2 * self._after_last:
            gc.collect()
            self._after_last = sys.getallocatedblocks()
