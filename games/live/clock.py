"""The server's clock: it sweeps deadlines and beats the heartbeat, with or without clients."""

import time

from django.utils import timezone

from games.duels import downtime, sweeper
from games.live.strain import strain
from games.rounds import revealing
from games.runtime import in_thread, loop, metrics, threads

TICK_SECONDS = 0.25
_FULL_RUNS_SECONDS = 5


class Clock:
    def __init__(self) -> None:
        self._backlog = False
        self._beat_at: float | None = None
        self._full_runs_at = self._strain_at = self._idle_until = 0.0

    async def tick(self) -> None:
        if time.monotonic() < self._idle_until:
            return
        settled = await in_thread(self._sweep)
        # A backlog takes the pages' turns: beside them it would get half of the interpreter.
        if settled and not self._backlog:
            self._backlog = True
            loop.spawn(self._clear_backlog())

    async def _clear_backlog(self) -> None:
        try:
            while await in_thread(_settle, queue=threads.SOCKETS):
                pass
        finally:
            self._backlog = False

    def beat(self) -> None:
        downtime.beat(first=self._beat_at is None)
        self._beat_at = time.monotonic() + downtime.BEAT.total_seconds() - TICK_SECONDS

    def _sweep(self) -> int:
        now = time.monotonic()
        # The beat comes first, so that an outage is on record before its deadlines are settled.
        if self._beat_at is None or now >= self._beat_at:
            self.beat()
        if now >= self._strain_at:
            strain.record()
            self._strain_at = now + downtime.BEAT.total_seconds() - TICK_SECONDS
        if now >= self._full_runs_at:
            sweeper.sweep_full_runs()
            self._full_runs_at = now + _FULL_RUNS_SECONDS
        if settled := _settle():
            return settled
        if revealing.any_closed():
            revealing.reveal_due()
        else:
            self._idle_until = now + _seconds_to_spare()
        return 0


def _seconds_to_spare() -> float:
    """Until the next beat, or the next deadline if that is sooner."""
    most = downtime.BEAT.total_seconds() - TICK_SECONDS
    due_at = sweeper.next_due()
    return min(most, (due_at - timezone.now()).total_seconds()) if due_at else most


def _settle() -> int:
    delays = sweeper.sweep()
    for delay in delays:
        metrics.sweep_delay.observe(delay)
    return len(delays)


clock = Clock()
