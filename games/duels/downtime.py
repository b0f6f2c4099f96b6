"""An outage of ours must cost nobody rating. The heartbeat rows tell when there was one."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import F, Max, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from games.core.storage import exclusively, turn_to_write, writing
from games.duels.locked import LockedDuel
from games.models import Duel, DuelState, Overload, Round, Uptime

BEAT = timedelta(seconds=1)
# A longer silence than this, from every process at once, is an outage.
SILENCE = 3 * BEAT
TOLERATED_LOSS = timedelta(seconds=30)
# After an outage, phones get this long to come back before the clock of a called card counts.
TO_RECONNECT = timedelta(seconds=15)

Span = tuple[datetime, datetime]


def beat(*, first: bool = False) -> None:
    """Note that the site is up. A process's first beat excuses no delay: it was not running."""
    now = timezone.now()
    if first:
        # However quick the restart, it has cut the sockets.
        with writing():
            _call_again(now)
    recent = Uptime.objects.filter(until__gte=now - (1.2 * BEAT if first else SILENCE))
    with turn_to_write(urgent=True):
        if recent.update(until=Greatest("until", Value(now))):
            return
    with exclusively("uptime"):
        if not recent.exists():
            if last := _last_beat():
                _put_deadlines_back(last, now)
            Uptime.objects.create(since=now, until=now)


def record_overload(since: datetime, until: datetime) -> None:
    """Count this span as an outage, apart from what is on record already."""
    with exclusively("uptime"):
        known = Overload.objects.aggregate(last=Max("until"))["last"]
        if (since := max(since, known or since)) < until:
            if not Overload.objects.filter(until=since).update(until=until):
                Overload.objects.create(since=since, until=until)
            _put_deadlines_back(since, until)


def is_unrecorded(now: datetime) -> bool:
    """Whether an outage has just ended: a request can be the first sign of life."""
    last = _last_beat()
    return last is not None and now - last > SILENCE


def allow_for_unrecorded(locked: LockedDuel) -> None:
    """Such a request must not end a run for its lack of a first card. Nothing is stored."""
    round_ = locked.duel.round
    if round_ and round_.together and (last := _last_beat()) and locked.now - last > SILENCE:
        round_.seconds_lost += (locked.now - last).total_seconds()


def spoiled(locked: LockedDuel) -> bool:
    """Whether a run's clock ran out, or lost more than 30 s, while the site was down."""
    clocks = [
        ((run.started_at, run.ended_at), run.ended_at == locked.deadline(run))
        for run in locked.runs
        if run.started_at and run.ended_at
    ]
    return any_spoiled(clocks, locked.now)


def any_spoiled(clocks: list[tuple[Span, bool]], now: datetime) -> bool:
    """Each clock is the span during which it ran, and whether it ran out."""
    if not clocks:
        return False
    outages = _outages(min(span[0] for span, __ in clocks), now)
    for (start, end), ran_out in clocks:
        lost = sum((_overlap((start, end), outage) for outage in outages), timedelta())
        if lost > TOLERATED_LOSS or (ran_out and any(a < end <= b for a, b in outages)):
            return True
    return False


def _last_beat() -> datetime | None:
    last: datetime | None = Uptime.objects.aggregate(last=Max("until"))["last"]
    return last


def _put_deadlines_back(since: datetime, until: datetime) -> None:
    """The time to start a run, to place a round's first card, and to place a called one."""
    waiting = Duel.objects.filter(state=DuelState.PLAYING, round=None, start_by__gt=since)
    # Locked in order of id, as a sweep does. `due_at` may stay early: the sweep sets it again.
    in_order = waiting.select_for_update(no_key=True).order_by("pk").values("pk")
    lost = until - since
    Duel.objects.filter(pk__in=in_order).update(
        start_by=F("start_by") + lost, warn_at=F("warn_at") + lost, version=F("version") + 1
    )
    in_play = Round.objects.filter(together=True, revealed_at=None, closes_at__lt=until)
    for round_id, started_at in list(in_play.order_by("pk").values_list("pk", "closes_at")):
        assert started_at
        seconds = (until - max(since, started_at)).total_seconds()
        Round.objects.filter(pk=round_id).update(seconds_lost=F("seconds_lost") + seconds)
    _call_again(until)


def _call_again(back_at: datetime) -> None:
    running = Round.objects.filter(revealed_at=None, call_ends_at__isnull=False)
    for round_id, seconds in list(running.order_by("pk").values_list("pk", "card_seconds")):
        assert seconds
        running.filter(pk=round_id).update(
            call_ends_at=back_at + TO_RECONNECT + timedelta(seconds=seconds),
            call_version=F("call_version") + 1,
        )


def _outages(since: datetime, now: datetime) -> list[Span]:
    stretches = Uptime.objects.filter(until__gte=since - SILENCE).order_by("since")
    found = list(Overload.objects.filter(until__gte=since).values_list("since", "until"))
    last = None
    for start, end in stretches.values_list("since", "until"):
        if last and start > last:
            found.append((last, start))
        last = max(last or end, end)
    if last and now - last > SILENCE:
        found.append((last, now))
    return _merged(found)


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _overlap(one: Span, other: Span) -> timedelta:
    return max(timedelta(), min(one[1], other[1]) - max(one[0], other[0]))
