"""Entering and withdrawing. Both count from the next round on."""

from django.utils.translation import gettext_noop as _

from games.core.refusals import Refusal
from games.models import NoticeKind, Player
from lobby.tournaments import aliases, schedule, telling
from lobby.tournaments.changes import changing, require_open, require_unfinished
from lobby.tournaments.models import Entrant, Status, Tournament
from lobby.tournaments.paces import pace_of


def enter(tournament_id: str, player: Player, alias: str = "") -> Tournament:
    """A guest may give an `alias`, or change it by entering again. In a club they give it once."""
    alias = aliases.clean(alias) if alias.strip() and player.is_guest else ""
    with changing(tournament_id, urgent=False) as tournament:
        entrant = tournament.entrants.filter(player=player).first()
        is_in = entrant is not None and entrant.status == Status.ENTERED
        if not is_in:
            check_may_enter(tournament, player, entrant)
            entrant = entrant or Entrant(tournament=tournament, player=player)
            entrant.status, entrant.absences = Status.ENTERED, 0
            _remind_if_late(tournament, player)
        assert entrant
        if player.is_guest and not entrant.alias:
            entrant.alias = aliases.of(player, tournament)
        entrant.save()
        if alias and not tournament.is_finished:
            aliases.give(player, alias, tournament)
    return tournament


def rename(tournament_id: str, guest: Player, alias: str) -> None:
    """It enters nobody."""
    alias = aliases.clean(alias)
    with changing(tournament_id, urgent=False) as tournament:
        require_unfinished(tournament)
        aliases.give(guest, alias, tournament)


def withdraw(tournament_id: str, player: Player) -> Tournament:
    with changing(tournament_id, urgent=False) as tournament:
        if not tournament.is_finished:
            mine = tournament.entrants.filter(player=player, status=Status.ENTERED)
            mine.update(status=Status.WITHDRAWN)
    return tournament


def is_outsider(tournament: Tournament, player: Player | None) -> bool:
    club = tournament.club if tournament.members_only else None
    return club is not None and not club.has_member(player)


def check_may_enter(
    tournament: Tournament, player: Player | None, entrant: Entrant | None = None
) -> None:
    if is_outsider(tournament, player):
        raise Refusal("forbidden", _("This tournament is for its club’s members only."))
    require_open(tournament)
    if entrant and entrant.status == Status.REMOVED:
        raise Refusal("forbidden", _("An organiser has removed you from this tournament."))
    if tournament.field.count() >= (most := pace_of(tournament).largest_field):
        text = _("This tournament is full: it has %(most)s players.")
        raise Refusal("limit_reached", text, most=most)


def _remind_if_late(tournament: Tournament, player: Player) -> None:
    """The others have already been told that it starts soon."""
    soon = NoticeKind.TOURNAMENT_SOON
    is_late = tournament.announced and not schedule.has_begun(tournament)
    if is_late and not telling.has_unread(tournament, soon, player.pk):
        telling.tell(tournament, soon, [player.pk])
