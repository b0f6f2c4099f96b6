"""What a club's members are told in their inbox."""

from typing import Any

from games.models import Notice, NoticeKind
from games.players import notices
from games.players.news import PLAYERS
from lobby.clubs.models import Club, Membership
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


def tell_new_organiser(membership: Membership) -> None:
    club, kind = membership.club, NoticeKind.CLUB_ORGANISER
    notices.notify_all(
        [membership.player_id], kind, subject=club.name, link=club.get_absolute_url()
    )


def forget(club: Club) -> None:
    """Its notices hold a copy of its name and its address."""
    told = Notice.objects.filter(kind=NoticeKind.CLUB_ORGANISER, link=club.get_absolute_url())
    PLAYERS.announce(*told.values_list("player", flat=True))
    told.delete()
