"""Finding players: who is here, and whose name starts so."""

from datetime import timedelta
from typing import NamedTuple

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from games.core import names
from games.models import Kind, Player
from games.players import presence

# Someone who has just connected may miss one refresh of `seen_at`.
HERE_WITHIN = presence.STALE_AFTER + timedelta(seconds=presence.REFRESH_SECONDS)
SUGGESTIONS = 10


class Crowd(NamedTuple):
    players: list[Player]
    total: int

    @property
    def others(self) -> int:
        return self.total - len(self.players)


def here(size: int) -> Crowd:
    """The strongest of those here. Unlike the last seen, they stay the same from call to call."""
    seen = _people().filter(seen_at__gte=timezone.now() - HERE_WITHIN)
    # "registered" sorts after "guest", and that after "bot".
    shown = list(seen.order_by("-kind", "-rating", "pk")[:size])
    return Crowd(shown, max(len(shown), seen.count()))


def suggested(prefix: str, viewer: Player | None) -> list[Player]:
    """Who has blocked the viewer is not left out, since that would tell them so."""
    matches = starting_with(prefix)
    if viewer:
        matches = matches.exclude(pk__in=viewer.blocks.values("blocked"))
    return list(matches[:SUGGESTIONS])


def starting_with(prefix: str) -> QuerySet[Player]:
    if not (key := names.fold(prefix)):
        return Player.objects.none()
    matches = _people().filter(key__startswith=key)
    if connection.vendor == "sqlite":
        # Its LIKE uses no index, and its text is in byte order, where "~" follows every letter.
        matches = matches.filter(key__gte=key, key__lt=f"{key}~")
    return matches.order_by("key")


def _people() -> QuerySet[Player]:
    return Player.objects.filter(is_active=True).exclude(kind=Kind.HOUSE)
