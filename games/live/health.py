"""Whether moves can be stored, found out by writing."""

import asyncio
import time

from games.core.refusals import Refusal
from games.live.clock import clock
from games.live.writer import writer
from games.runtime import in_thread

PATIENCE_SECONDS = 2
# After a restart every tab asks, and one write answers for all of them.
FRESH_SECONDS = 0.25
# A nearly full disk can take a heartbeat and still refuse a batch of moves.
BAD_FOR_SECONDS = 2


class Health:
    def __init__(self) -> None:
        self._latest: asyncio.Future[bool] | None = None
        self._written_at = 0.0

    async def is_good(self) -> bool:
        if writer.failed_within(BAD_FOR_SECONDS):
            return False
        if time.monotonic() - self._written_at < FRESH_SECONDS:
            return True
        if self._latest is None or self._latest.done():
            self._latest = asyncio.ensure_future(self._try())
        done, __ = await asyncio.wait([self._latest], timeout=PATIENCE_SECONDS)
        return any(attempt.result() for attempt in done)

    async def _try(self) -> bool:
        try:
            await in_thread(clock.beat)
        except Refusal:
            return False
        self._written_at = time.monotonic()
        return True


health = Health()
