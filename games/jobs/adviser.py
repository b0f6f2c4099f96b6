"""Questions that a request waits for, such as a hint."""

import threading
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from games.jobs.thinker import Thinker, busy

# Each holds a request's thread, so an asker may have only this many waiting.
MOST_FOR_AN_ASKER = 2

# A process of its own, so that none waits behind a whole review.
_thinker = Thinker()
_line: deque[object] = deque()
_waiting: Counter[str] = Counter()
_moved = threading.Condition()


def ask(asker: str, function: str, *arguments: object) -> Any:
    """As `Thinker.ask`. Askers are answered in the order they came."""
    with _turn_of(asker):
        return _thinker.ask(function, *arguments)


@contextmanager
def _turn_of(asker: str) -> Iterator[None]:
    with _moved:
        if _waiting[asker] >= MOST_FOR_AN_ASKER:
            raise busy(retry_after=1)
        _waiting[asker] += 1
        _line.append(ticket := object())
        _moved.wait_for(lambda: _line[0] is ticket)
    try:
        yield
    finally:
        with _moved:
            _line.popleft()
            _waiting[asker] -= 1
            if not _waiting[asker]:
                del _waiting[asker]
            _moved.notify_all()
