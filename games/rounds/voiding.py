"""A round played together is void once an outage of ours has spoiled a run of it."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.core.storage import writing
from games.duels import downtime
from games.models import Round, Run
from games.rounds import entries


def stop_spoiled() -> None:
    """Stop such a round's runs, so that nobody plays on for nothing."""
    # By the time too, which keeps the index from walking over every open challenge.
    started = Round.objects.filter(revealed_at=None, closes_at__lte=timezone.now())
    for round_ in started.filter(together=True, seconds_lost__gt=0):
        if not round_.void and is_spoiled(round_, timezone.now()):
            with writing():
                sealed = Round.objects.filter(pk=round_.id, revealed_at=None)
                round_.void = bool(sealed.update(void=True))
        if round_.void:
            entries.end_runs(round_.id)


def is_spoiled(round_: Round, now: datetime) -> bool:
    """A run with no card placed may be an absentee's. It counts only if outages took its whole
    time, or if nobody has placed a card and so nothing is lost by dealing again."""
    if round_.is_called:
        return False
    runs = Run.objects.filter(duel__round=round_).values_list("started_at", "ended_at").distinct()

    def clock(start: datetime | None, end: datetime | None) -> tuple[downtime.Span, bool]:
        assert start
        deadline = start + timedelta(seconds=round_.seconds)
        end = end or min(now, deadline)
        return (start, end), end == deadline

    playing = [clock(*run) for run in runs.filter(placed__gt=0)]
    others = [clock(*run) for run in runs.filter(placed=0)]
    if playing:
        others = [(span, ran_out) for span, ran_out in others if ran_out]
    return downtime.any_spoiled(playing + others, now)
