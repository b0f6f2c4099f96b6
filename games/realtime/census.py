"""Counts of open sockets across all processes: a duel's watchers, a player's sockets."""

import time
import uuid

from games.realtime.topics import Topic

ROLL_CALL_SECONDS = 10

# A process's id, whether these are all of its counts, and the counts.
COUNTS = Topic[tuple[str, bool, dict[str, int]]]("census")


class Census:
    def __init__(self) -> None:
        self._me = uuid.uuid4().hex[:12]
        self._here: dict[str, int] = {}
        self._elsewhere: dict[str, dict[str, int]] = {}
        self._heard_at: dict[str, float] = {}

    def count(self, key: str) -> int:
        return self._here.get(key, 0) + sum(c.get(key, 0) for c in self._elsewhere.values())

    def add(self, key: str, step: int) -> None:
        count = self._here.pop(key, 0) + step
        if count:
            self._here[key] = count
        COUNTS.tell_others((self._me, False, {key: count}))

    def hear(self, news: tuple[str, bool, dict[str, int]]) -> None:
        process, whole, counts = news
        if process not in self._heard_at:
            # A process that has just started must not wait for the next roll call.
            self._tell_all()
        self._heard_at[process] = time.monotonic()
        if whole:
            self._elsewhere[process] = counts
        else:
            self._elsewhere.setdefault(process, {}).update(counts)

    async def roll_call(self) -> None:
        """Repeat our counts whole, and forget processes that have fallen silent."""
        self._tell_all()
        for process, heard_at in list(self._heard_at.items()):
            if time.monotonic() - heard_at > 2.5 * ROLL_CALL_SECONDS:
                del self._heard_at[process], self._elsewhere[process]

    def _tell_all(self) -> None:
        COUNTS.tell_others((self._me, True, dict(self._here)))


census = Census()
