"""Noticing that this process has more work than it can do."""

import asyncio
import logging
import time
from datetime import datetime, timedelta

from django.utils import timezone

from games.duels import downtime
from games.live.writer import writer
from games.runtime import metrics, threads

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.1
# The site is full once work has waited over a second at every look for this long: a rush passes.
SLOW_SECONDS, FULL_AFTER = 1, 4
# It has room again once nothing has waited that long for this many seconds.
ROOM_AFTER = 3
# In a crowd a page gets a quick answer or a quick refusal.
PATIENCE_IN_A_CROWD = 2


class Crowding:
    """Whether some kind of work has been kept waiting for a good while."""

    def __init__(self) -> None:
        self.lasts = False
        self._calm_at = self._slow_at = 0.0

    def note(self, waited: float, now: float) -> None:
        if waited <= SLOW_SECONDS:
            self._calm_at = now
            self.lasts = self.lasts and now - self._slow_at < ROOM_AFTER
            return
        if now - self._slow_at > FULL_AFTER:
            # One long pause, as of a laptop that slept, is no crowd.
            self._calm_at = now
        self._slow_at = now
        self.lasts = self.lasts or now - self._calm_at >= FULL_AFTER


class Strain:
    def __init__(self) -> None:
        self._games, self._pages = Crowding(), Crowding()
        self._lengths: dict[str, int] = {}
        # The last stretch during which running games were kept waiting.
        self._held_up: downtime.Span | None = None
        self._unrecorded: downtime.Span | None = None

    @property
    def is_full(self) -> bool:
        """Games decide it. A crowd in the lobby is best served by letting it play."""
        return self._games.lasts

    async def look(self) -> None:
        due = time.monotonic() + LOOK_SECONDS
        await asyncio.sleep(LOOK_SECONDS)
        metrics.loop_lag.observe(lag := max(0, time.monotonic() - due))
        for queue in threads.FOR_REQUESTS:
            if self._lengths.get(queue.name) != queue.length:
                self._lengths[queue.name] = queue.length
                metrics.waiting.labels(queue.name).set(queue.length)
        games = max(lag, writer.waited(), threads.MOVES.waited(), threads.SOCKETS.waited())
        self.note_games(games, timezone.now())
        was_full, pages = self.is_full, threads.PAGES
        self._games.note(max(games, threads.GAMES.waited()), time.monotonic())
        self._pages.note(pages.waited(), time.monotonic())
        pages.patience = PATIENCE_IN_A_CROWD if self._pages.lasts else threads.PATIENCE
        if self.is_full and not was_full:
            logger.warning("The site is full, and turns new games away for now")

    def note_games(self, waited: float, now: datetime) -> None:
        if waited <= SLOW_SECONDS:
            return
        since = now - timedelta(seconds=waited)
        if self._held_up and since - self._held_up[1] < downtime.BEAT:
            since = min(since, self._held_up[0])
        self._held_up = since, now
        if now - since > downtime.SILENCE:
            self._unrecorded = self._held_up

    def record(self) -> None:
        """From the clock's turn: count the time that players have lost as an outage."""
        if span := self._unrecorded:
            downtime.record_overload(*span)
            if self._unrecorded is span:
                self._unrecorded = None


strain = Strain()
