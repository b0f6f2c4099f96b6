"""What the tournaments ask of clubs, and what they tell them."""

from typing import Any

from games.models import NoticeKind, Player
from games.players import notices
from lobby.clubs.changes import look_up
from lobby.clubs.models import IN_CLUB, Role
from lobby.tournaments.models import Tournament


class Directory:
    def name_of(self, slug: str) -> str | None:
        club = look_up(slug)
        return club.name if club else None

    def is_member(self, slug: str, player: Player) -> bool:
        return player.memberships.filter(club__slug=slug, role__in=IN_CLUB).exists()

    def is_organiser(self, slug: str, player: Player) -> bool:
        return player.memberships.filter(club__slug=slug, role=Role.ORGANISER).exists()


def on_tournament_created(tournament: Tournament, **__: Any) -> None:
    """Tell the members, apart from one who has just created it by hand."""
    if club := look_up(tournament.club):
        told = club.members if tournament.once else club.members.exclude(player=tournament.creator)
        notices.notify_all(
            told.values_list("player", flat=True),
            NoticeKind.TOURNAMENT_NEW,
            subject=tournament.name,
            link=tournament.get_absolute_url(),
        )
