"""What a tournament's entrants are told in their inbox."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from games.core.storage import writing
from games.models import Notice, NoticeKind
from games.players import notices
from games.players.news import PLAYERS
from lobby.tournaments.models import Tournament


def tell(tournament: Tournament, kind: NoticeKind, player_ids: Iterable[int] | None = None) -> None:
    """The whole field, or only these players."""
    if player_ids is None:
        player_ids = tournament.field.values_list("player", flat=True)
    told, link = list(player_ids), tournament.get_absolute_url()
    if tournament.in_own_time:
        # It lasts for days, and a player has only its latest news unread.
        mark_read(tournament, told)
    notices.notify_all(told, kind, subject=tournament.name, link=link)


def tell_passed(tournament: Tournament, player_ids: list[int]) -> None:
    """Not again before they have looked, nor in place of a reminder."""
    kinds = NoticeKind.TOURNAMENT_PASSED, NoticeKind.TOURNAMENT_CLOSING
    waiting = _unread(tournament, player_ids).filter(kind__in=kinds).values("player")
    fresh = tournament.field.filter(player__in=player_ids).exclude(player__in=waiting)
    tell(tournament, NoticeKind.TOURNAMENT_PASSED, fresh.values_list("player", flat=True))


def mark_read(tournament: Tournament, player_ids: list[int]) -> None:
    _mark(_unread(tournament, player_ids))


def has_unread(tournament: Tournament, kind: NoticeKind, player_id: int) -> bool:
    return _unread(tournament, [player_id]).filter(kind=kind).exists()


def outdate(tournament: Tournament, *kinds: NoticeKind) -> None:
    """Mark as read what is no news any more."""
    _mark(_unread(tournament, tournament.entrants.values("player")).filter(kind__in=kinds))


def _unread(tournament: Tournament, players: Iterable[Any]) -> QuerySet[Notice]:
    link = tournament.get_absolute_url()
    return Notice.objects.filter(player__in=players, read__in=[False], link=link)


def _mark(unread: QuerySet[Notice]) -> None:
    if readers := list(unread.values_list("player", flat=True)):
        with writing():
            PLAYERS.announce(*readers)
            unread.update(read=True)
