"""News from a process that serves nothing, such as a management command or the shell.

It goes by Redis where that answers. Otherwise it waits in a row, which the servers look for.
"""

from contextlib import suppress
from datetime import timedelta
from functools import cache
from typing import Any

import orjson
from django.conf import settings
from django.utils import timezone
from redis import Redis, RedisError

from games.core.storage import turn_to_write
from games.models import Letter

LOOK_SECONDS = 1
KEPT = timedelta(seconds=30)
# In place of the id that a serving process puts before what it publishes.
_SENDER = b"-" * 12


def send(topic: str, news: Any) -> None:
    if settings.REDIS_URL:
        with suppress(RedisError):
            _redis().publish(settings.REDIS_PREFIX, _SENDER + orjson.dumps([(topic, news)]))
            return
    with turn_to_write():
        Letter.objects.create(topic=topic, news=news)


class Mailbox:
    """One for each server, since every one of them reads every letter."""

    def __init__(self) -> None:
        self._read: set[int] = set()

    def collect(self) -> list[Letter]:
        # Ids are not committed in order, so the highest one read would not do as a bookmark.
        letters = list(Letter.objects.order_by("pk"))
        fresh = [letter for letter in letters if letter.pk not in self._read]
        self._read = {letter.pk for letter in letters}
        if letters and letters[0].sent_at < (limit := timezone.now() - KEPT):
            with turn_to_write():
                Letter.objects.filter(sent_at__lt=limit).delete()
        return fresh


@cache
def _redis() -> Redis:
    return Redis.from_url(settings.REDIS_URL, socket_connect_timeout=1, socket_timeout=1)
