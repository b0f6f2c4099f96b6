"""News from a process that serves nothing, such as a command. It waits in rows for the servers."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.utils import timezone

from games.core.storage import turn_to_write
from games.models import WaitingNews

LOOK_SECONDS = 1
KEPT = timedelta(seconds=30)

_read: set[int] = set()


def leave(topic: str, all_news: Iterable[Any]) -> None:
    with turn_to_write():
        WaitingNews.objects.bulk_create(WaitingNews(topic=topic, news=news) for news in all_news)


def collect() -> list[WaitingNews]:
    """What this process has not read yet. Every server reads every row."""
    global _read
    # Ids are not committed in order, so the highest one read would not do as a bookmark.
    rows = list(WaitingNews.objects.order_by("pk"))
    if rows and rows[0].sent_at < (limit := timezone.now() - KEPT):
        with turn_to_write():
            WaitingNews.objects.filter(sent_at__lt=limit).delete()
    fresh, _read = [row for row in rows if row.pk not in _read], {row.pk for row in rows}
    return fresh
