"""Whether the site is alive."""

from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db.models import Count, F, Q, QuerySet
from django.db.models.functions import TruncDate
from django.utils import timezone

from games.core.storage import writing
from games.models import Job, Kind, Player, Run
from lobby.models import Trouble

DAYS = 14
# Shorter than the life of a job that fails every time.
LOOK_SECONDS = 20
_MONTH = timedelta(days=30)


class Day(NamedTuple):
    date: date
    players: int
    runs: int


def days() -> list[Day]:
    """Newest first. It counts runs that have begun, which is all that is public of some."""
    zone = settings.SITE_TIME_ZONE
    dates = [timezone.localdate(timezone=zone) - timedelta(days=n) for n in range(DAYS)]
    start = datetime.combine(dates[-1], time(), zone)
    lately = _people().filter(seen_at__gte=start - timedelta(days=1))
    runs = Run.objects.filter(player__in=lately, started_at__gte=start)
    by_day = runs.values_list(TruncDate("started_at", tzinfo=zone))
    counts = by_day.annotate(Count("player", distinct=True), Count("pk"))
    found = {row[0]: Day(*row) for row in counts}
    return [found.get(day, Day(day, 0, 0)) for day in dates]


def newcomers() -> dict[str, int]:
    """Of the last month: how many have played, and how many did again a day or more later."""
    joined = _people().filter(joined_at__gte=timezone.now() - _MONTH, is_active=True)
    later = Q(runs__started_at__gte=F("joined_at") + timedelta(days=1))
    return joined.aggregate(
        played=Count("pk", distinct=True, filter=Q(runs__started_at__isnull=False)),
        came_back=Count("pk", distinct=True, filter=later),
    )


def note_backup() -> None:
    with suppress(OSError):
        _backup_mark().touch()


def last_backup() -> datetime | None:
    mark = _backup_mark()
    return datetime.fromtimestamp(mark.stat().st_mtime, UTC) if mark.exists() else None


def note_troubles() -> None:
    """One retry is no trouble: a push that waits for its share of the threads takes one."""
    for task in set(Job.objects.filter(failures__gt=1).values_list("task", flat=True)):
        with writing():
            Trouble.objects.update_or_create(task=task, defaults={"seen_at": timezone.now()})


def troubles() -> QuerySet[Trouble]:
    return Trouble.objects.filter(seen_at__gte=timezone.now() - _MONTH).order_by("-seen_at")


def _people() -> QuerySet[Player]:
    return Player.objects.exclude(kind__in=(Kind.HOUSE, Kind.BOT))


def _backup_mark() -> Path:
    return Path(settings.DATA_DIR, "last-backup")
