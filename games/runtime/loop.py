"""This process's event loop, and the tasks that run on it beside the server."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

from games.core.refusals import Refusal

logger = logging.getLogger(__name__)

T = TypeVar("T")

# None in a process that serves nothing, such as a management command.
running: asyncio.AbstractEventLoop | None = None
_repeated: list[tuple[float, Callable[[], Awaitable[object]]]] = []
_tasks: set[asyncio.Task[None]] = set()


def repeat(seconds: float, step: Callable[[], Awaitable[object]]) -> None:
    """Await `step` from the start, resting `seconds` after each turn, whatever goes wrong."""
    _repeated.append((seconds, step))


def start() -> None:
    global running
    if running is None:
        running = asyncio.get_event_loop()
        for seconds, step in _repeated:
            spawn(_for_ever(seconds, step))


def spawn(work: Awaitable[object]) -> asyncio.Task[None]:
    """Run `work` in the background, free of the language of whoever caused it."""
    task = asyncio.get_event_loop().create_task(_guarded(work), context=contextvars.Context())
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task


def wait_for(work: Coroutine[Any, Any, T]) -> T:
    """Run `work` on the loop from a request's thread. Without a server, on a loop of its own."""
    if running is None:
        return asyncio.run(work)
    return asyncio.run_coroutine_threadsafe(work, running).result()


async def _for_ever(seconds: float, step: Callable[[], Awaitable[object]]) -> None:
    while True:
        await _guarded(step())
        await asyncio.sleep(seconds)


async def _guarded(work: Awaitable[object]) -> None:
    try:
        await work
    except Refusal:
        pass  # Nobody is there to be told, and an outage is logged where it is met.
    except Exception:
        logger.exception("A background task failed")
