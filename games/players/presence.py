"""Keeps `Player.seen_at` within `STALE_AFTER` of now for whoever has a socket or calls the API."""

from datetime import timedelta

from django.utils import timezone

from games.core.storage import writing
from games.models import Player
from games.players import news

REFRESH_SECONDS = 20
STALE_AFTER = timedelta(seconds=REFRESH_SECONDS + 5)

_CHUNK = 250
_unsaved: set[int] = set()


def seen(player: Player) -> None:
    """Note, from any thread, that this player is here."""
    if timezone.now() - player.seen_at > timedelta(seconds=REFRESH_SECONDS):
        _unsaved.add(player.pk)


def still_here(player_ids: list[int]) -> None:
    _unsaved.update(player_ids)


def save() -> None:
    while _unsaved:
        chunk = [_unsaved.pop() for __ in range(min(_CHUNK, len(_unsaved)))]
        _touch(chunk)


def _touch(player_ids: list[int]) -> None:
    with writing():
        # A player who is locked is skipped: waiting could deadlock with a duel that is ending.
        free = Player.objects.select_for_update(skip_locked=True, no_key=True).filter(
            pk__in=player_ids
        )
        Player.objects.filter(pk__in=free.values("pk")).update(seen_at=timezone.now())
        news.LOBBY.announce(None)
