"""Running a function again and again, beside the server."""

import asyncio
from collections.abc import Callable
from datetime import datetime

from django.utils import timezone

from games.runtime import loop
from games.runtime.threads import in_thread


def every(seconds: float, chore: Callable[[], datetime | None]) -> None:
    """Have each serving process call `chore` in a thread, from its start.

    It rests `seconds` between turns, or until the time that `chore` returns if that is sooner.
    """

    async def turn() -> None:
        rest = seconds
        try:
            if due_at := await in_thread(chore):
                rest = min(rest, (due_at - timezone.now()).total_seconds())
        finally:
            await asyncio.sleep(rest)

    loop.repeat(0, turn)
