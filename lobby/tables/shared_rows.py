"""The lists that everyone sees, rendered once a language and a change for pages and sockets."""

import math
import threading
import time
from typing import Any, NamedTuple

from django.utils.translation import get_language

from games.runtime import Topic
from lobby.tables import fragments

# With a crowd they change all the time, so rows are then kept for a moment even when stale.
CROWD = 50
KEPT_IN_A_CROWD_SECONDS = 2
# In case news of a change was lost.
LONGEST_KEPT_SECONDS = 60


class Rendered(NamedTuple):
    contents: dict[str, Any]
    rows: dict[str, str]


class SharedRows:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stale, self._hears_news = True, False
        self._read_at = -math.inf
        self._contents: dict[str, Any] = {}
        self._by_language: dict[str, dict[str, str]] = {}

    def follow(self, changes: Topic[None]) -> None:
        """Until this is called nothing says when to read again, so nothing is kept."""
        self._hears_news = True
        changes.on(self.changed)

    def changed(self, __: object = None) -> None:
        self._stale = True

    @property
    def players_here(self) -> int:
        """As at the last read."""
        return self._contents["here"].total if self._contents else 0

    def rest(self) -> float:
        """For how many more seconds the rows will do, whatever has changed."""
        kept = KEPT_IN_A_CROWD_SECONDS if self.players_here >= CROWD else 0
        return max(0, self._read_at + kept - time.monotonic())

    def latest(self) -> Rendered:
        """In the active language, with every change that this process has heard of."""
        with self._lock:
            if self._stale or time.monotonic() - self._read_at > LONGEST_KEPT_SECONDS:
                self._read()
            return self._rendered()

    def recent(self) -> Rendered:
        """The same, unless there is a crowd and they have just been read."""
        if not self._hears_news:
            return SharedRows().latest()
        with self._lock:
            if self.rest():
                return self._rendered()
        return self.latest()

    def _read(self) -> None:
        # Cleared first, so that a change during the read counts.
        self._stale = False
        try:
            self._contents, self._by_language = fragments.shared_lists(), {}
        except Exception:
            self._stale = True
            raise
        self._read_at = time.monotonic()

    def _rendered(self) -> Rendered:
        if (language := get_language() or "") not in self._by_language:
            self._by_language[language] = fragments.for_pushing(self._contents)
        return Rendered(self._contents, self._by_language[language])


shared_rows = SharedRows()
