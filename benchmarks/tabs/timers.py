"""A page's timers and requests, which all end when it is left."""

import asyncio

from benchmarks.bots import chance


def backoff(failures, first_ms, longest_ms, asked_ms=0):
    """As static/js/net/backoff.js."""
    return asked_ms + min(first_ms * 2 ** min(failures, 20), longest_ms) * (0.5 + chance.random())


def now():
    """In milliseconds, as the scripts count."""
    return 1000 * asyncio.get_running_loop().time()


class Timers:
    """Setting a timer replaces any other that calls the same function."""

    def __init__(self):
        self._timers, self._tasks = {}, set()
        self.faults = []

    def set(self, ms, function):
        self.clear(function)
        self._timers[function] = asyncio.get_running_loop().call_later(ms / 1000, function)

    def clear(self, *functions):
        for function in functions:
            if timer := self._timers.pop(function, None):
                timer.cancel()

    def spawn(self, work):
        self._tasks.add(task := asyncio.ensure_future(work))
        task.add_done_callback(self._ended)
        return task

    def stop(self):
        self.clear(*self._timers)
        for task in self._tasks:
            task.cancel()

    def _ended(self, task):
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            self.faults.append(task.exception())
