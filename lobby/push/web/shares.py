"""No service and no player may hold more than a share of the threads that deliver."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from games import runtime

_held: Counter[str] = Counter()
_counting = threading.Lock()


@contextmanager
def share_of(holder: str, most: int) -> Iterator[None]:
    """It puts the job off, and so frees its thread, if `holder` has that many already."""
    with _counting:
        if _held[holder] >= most:
            raise runtime.TryLater
        _held[holder] += 1
    try:
        yield
    finally:
        with _counting:
            _held[holder] -= 1
            if not _held[holder]:
                del _held[holder]
