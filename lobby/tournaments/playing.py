"""Taking one's next deal in a tournament in own time."""

from django.utils.translation import gettext_noop as _

from games.core.refusals import Refusal
from games.duels.snapshot import Snapshot
from games.models import Duel, DuelState, Player
from games.rounds import entries
from lobby.tournaments import entering
from lobby.tournaments.changes import changing, find, require_open
from lobby.tournaments.models import State, Tournament, TournamentRound


def play(tournament_id: str, player: Player, alias: str = "") -> Snapshot:
    """Their entry in the first deal that they have not ended. It enters them if need be."""
    check_playable(find(tournament_id))
    tournament = entering.enter(tournament_id, player, alias)
    if (deal := next_deal(tournament, player)) is None:
        raise Refusal("run_over", _("You have played every deal."))
    # A round is locked before its tournament, so the entry is made outside the change.
    entry = entries.enter(deal.round_id, player)
    with changing(tournament_id, urgent=False):
        return entry


def check_playable(tournament: Tournament) -> None:
    if not tournament.in_own_time:
        raise Refusal("invalid", _("This tournament deals its rounds by itself. Enter it instead."))
    if tournament.state == State.UPCOMING:
        raise Refusal("not_started", _("This tournament has not started."))
    require_open(tournament)


def next_deal(tournament: Tournament, player: Player) -> TournamentRound | None:
    deals = list(tournament.scored_rounds)
    mine = Duel.objects.filter(round__in=[deal.round_id for deal in deals], opener=player)
    ended = set(mine.filter(state=DuelState.OVER).values_list("round", flat=True))
    return next((deal for deal in deals if deal.round_id not in ended), None)
