"""What a tournament's entrants are told in their inbox."""

from collections.abc import Iterable

from games.models import Notice, NoticeKind
from games.players import notices
from games.players.news import PLAYERS
from lobby.tournaments.models import Tournament


def tell(tournament: Tournament, kind: NoticeKind, player_ids: Iterable[int] | None = None) -> None:
    """The whole field, or only these players."""
    if player_ids is None:
        player_ids = tournament.field.values_list("player", flat=True)
    link = tournament.get_absolute_url()
    notices.notify_all(player_ids, kind, subject=tournament.name, link=link)


def has_unread(tournament: Tournament, kind: NoticeKind, player_id: int) -> bool:
    link = tournament.get_absolute_url()
    return Notice.objects.filter(player=player_id, kind=kind, link=link, read=False).exists()


def outdate(tournament: Tournament, *kinds: NoticeKind) -> None:
    """Mark as read what is no news any more."""
    unread = Notice.objects.filter(
        player__in=tournament.entrants.values("player"), read__in=[False]
    )
    unread = unread.filter(link=tournament.get_absolute_url(), kind__in=kinds)
    PLAYERS.announce(*unread.values_list("player", flat=True))
    unread.update(read=True)
