"""An outage of ours must cost nobody rating. The heartbeat rows tell when there was one."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import Value
from django.db.models.functions import Greatest
from django.utils import timezone

from games.duels.table import Table
from games.models import RunState, Uptime
from games.storage import turn_to_write

BEAT = timedelta(seconds=1)
# A longer silence than this, from every process at once, is an outage.
SILENCE = 3 * BEAT
TOLERATED_LOSS = timedelta(seconds=30)

Span = tuple[datetime, datetime]


def beat(*, first: bool = False) -> None:
    """Note that the site is up. A process's first beat excuses no delay: it was not running."""
    now = timezone.now()
    recent = Uptime.objects.filter(until__gte=now - (1.2 * BEAT if first else SILENCE))
    with turn_to_write():
        if not recent.update(until=Greatest("until", Value(now))):
            Uptime.objects.create(since=now, until=now)


def spoiled(table: Table) -> bool:
    """Whether a clock of this duel ran out, or lost more than 30 s, while the site was down."""
    outages = list(_outages(table.duel.opened_at, table.now))
    for (start, end), ran_out in _clocks(table):
        lost = sum((_overlap((start, end), outage) for outage in outages), timedelta())
        if lost > TOLERATED_LOSS or (ran_out and any(a < end <= b for a, b in outages)):
            return True
    return False


def _outages(since: datetime, now: datetime) -> Iterator[Span]:
    stretches = Uptime.objects.filter(until__gte=since - SILENCE).order_by("since")
    last = None
    for start, end in stretches.values_list("since", "until"):
        if last and start > last:
            yield last, start
        last = max(last or end, end)
    # A request can be the first sign of life, ahead of the heartbeat.
    if last and now - last > SILENCE:
        yield last, now


def _clocks(table: Table) -> Iterator[tuple[Span, bool]]:
    """Each span during which a player's time was running, and whether it ran out."""
    duel = table.duel
    for run in table.runs:
        if duel.seated_at and duel.start_by:
            end = run.started_at or min(duel.start_by, table.now)
            yield (duel.seated_at, end), run.state == RunState.WAITING and end == duel.start_by
        if run.started_at and run.ended_at:
            yield (run.started_at, run.ended_at), run.ended_at == table.deadline(run)


def _overlap(one: Span, other: Span) -> timedelta:
    return max(timedelta(), min(one[1], other[1]) - max(one[0], other[0]))
