"""Keeping a fault that repeats from filling the log."""

import time

_quiet_until: dict[str, float] = {}


def now_and_then(fault: str, *, seconds: int) -> bool:
    """True for this fault at most once in so many seconds."""
    if is_due := time.monotonic() >= _quiet_until.get(fault, 0):
        _quiet_until[fault] = time.monotonic() + seconds
    return is_due
