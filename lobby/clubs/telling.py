"""What a club's members are told in their inbox."""

from typing import Any

from games.models import NoticeKind
from games.players import notices
from lobby.tournaments.models import Tournament


def on_tournament_created(tournament: Tournament, **__: Any) -> None:
    """Tell the members, apart from one who has just created it by hand."""
    if club := tournament.club:
        told = club.members if tournament.plan else club.members.exclude(player=tournament.creator)
        notices.notify_all(
            told.values_list("player", flat=True),
            NoticeKind.TOURNAMENT_NEW,
            subject=tournament.name,
            link=tournament.get_absolute_url(),
        )
