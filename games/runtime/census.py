"""Counts of open sockets across processes: a duel's watchers, a player's or an address's sockets.

A process that begins to follow a subject asks who else does. Only those hear of its count.
"""

import time
from collections import Counter

from games.runtime import loop
from games.runtime.relay import PROCESS, relay
from games.runtime.topics import FOLLOWING, GAP, Topic

ROLL_CALL_SECONDS = 10

# The subject, the process, its count, and whether it asks for the others'.
COUNT = Topic[tuple[str, str, int, bool]]("count")
ALIVE = Topic[str]("alive")


class Census:
    def __init__(self) -> None:
        self._here = Counter[str]()
        # By subject, then by process.
        self._elsewhere: dict[str, dict[str, int]] = {}
        self._heard_at: dict[str, float] = {}

    def connect(self) -> None:
        FOLLOWING.on(self._ask)
        GAP.on(self._tell_again)
        COUNT.on(self._hear)
        ALIVE.on(self._note_alive)
        loop.repeat(ROLL_CALL_SECONDS, self._roll_call)

    def count(self, subject: str) -> int:
        return self._here[subject] + sum(self._elsewhere.get(subject, {}).values())

    def add(self, subject: str, step: int) -> None:
        self._here[subject] += step
        if not self._here[subject]:
            del self._here[subject]
        if self._elsewhere.get(subject):
            self._tell(subject)

    def _ask(self, subject: str) -> None:
        self._elsewhere.pop(subject, None)
        self._tell(subject, asking=True)

    def _tell_again(self, __: None) -> None:
        for subject in self._elsewhere:
            self._tell(subject)

    def _tell(self, subject: str, *, asking: bool = False) -> None:
        relay.tell(subject, COUNT.name, (subject, PROCESS, self._here[subject], asking))

    def _hear(self, news: tuple[str, str, int, bool]) -> None:
        subject, process, count, asking = news
        self._note_alive(process)
        self._elsewhere.setdefault(subject, {})[process] = count
        if asking:
            self._tell(subject)

    def _note_alive(self, process: str) -> None:
        self._heard_at[process] = time.monotonic()

    async def _roll_call(self) -> None:
        """Forget the processes that have fallen silent, and the subjects that we have left."""
        ALIVE.tell_others(PROCESS)
        lately = time.monotonic() - 2.5 * ROLL_CALL_SECONDS
        self._heard_at = {process: at for process, at in self._heard_at.items() if at > lately}
        self._elsewhere = {
            subject: {process: n for process, n in counts.items() if process in self._heard_at}
            for subject, counts in self._elsewhere.items()
            if relay.follows(subject)
        }


census = Census()
