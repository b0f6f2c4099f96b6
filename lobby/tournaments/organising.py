"""What an organiser can do. Doing any of it twice changes nothing."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone
from django.utils.translation import gettext_noop as _

from games.core.refusals import Refusal
from games.models import Player
from games.rounds import entries
from lobby.tournaments import clubs, schedule
from lobby.tournaments.changes import changing, require_unfinished
from lobby.tournaments.models import Ending, RoundState, State, Status, Tournament


def is_organiser(tournament: Tournament, player: Player | None) -> bool:
    """A club's tournament belongs to the club's organisers, whoever created it."""
    if player is None:
        return False
    if tournament.club and clubs.directory.name_of(tournament.club) is not None:
        return clubs.directory.is_organiser(tournament.club, player)
    return player.pk == tournament.creator_id


def require_organiser(tournament: Tournament, player: Player | None) -> None:
    if not is_organiser(tournament, player):
        raise Refusal("forbidden", _("Only the tournament’s organisers can do that."))


def start(tournament_id: str, organiser: Player) -> Tournament:
    """The first round starts after one pause, unless its set time is sooner."""
    with _organising(tournament_id, organiser) as tournament:
        if tournament.state == State.UPCOMING:
            at = timezone.now() + tournament.pause
            if tournament.starts_at and not tournament.held:
                at = min(at, tournament.starts_at)
            tournament.state, tournament.starts_at, tournament.held = State.PLAYING, at, False
            schedule.announce(tournament)
            schedule.plan_next_round(tournament, at)
    return tournament


def hold(tournament_id: str, organiser: Player) -> Tournament:
    with _organising(tournament_id, organiser) as tournament:
        if not tournament.held and tournament.starts_at:
            tournament.held = True
            if not schedule.round_in_play(tournament):
                schedule.plan_next_round(tournament, None)
    return tournament


def resume(tournament_id: str, organiser: Player) -> Tournament:
    """The round that was held starts after a whole pause, and not before the set start."""
    with _organising(tournament_id, organiser) as tournament:
        if tournament.held:
            tournament.held = False
            if not schedule.round_in_play(tournament):
                assert tournament.starts_at
                at = max(timezone.now() + tournament.pause, tournament.starts_at)
                schedule.plan_next_round(tournament, at)
    return tournament


def shorten(tournament_id: str, organiser: Player) -> Tournament:
    """End after the round being played or, in a pause, with the standings as they are."""
    with changing(tournament_id) as tournament:
        require_organiser(tournament, organiser)
        if tournament.is_finished:
            return tournament
        if schedule.round_in_play(tournament):
            tournament.shortened = True
        elif schedule.has_results(tournament):
            schedule.end(tournament, Ending.SHORTENED)
        else:
            raise Refusal("not_started", _("No round has been played yet. Cancel it instead."))
    return tournament


def cancel(tournament_id: str, organiser: Player) -> Tournament:
    with changing(tournament_id) as tournament:
        require_organiser(tournament, organiser)
        if tournament.state == State.OVER:
            require_unfinished(tournament)
        if not tournament.is_finished:
            schedule.end(tournament, Ending.CANCELLED)
    _end_void_runs(tournament)
    return tournament


def call_off(tournament_id: str) -> Tournament:
    """Cancel it in nobody's name, as a moderator or a club's calendar does, unless it has ended."""
    with changing(tournament_id) as tournament:
        if not tournament.is_finished:
            schedule.end(tournament, Ending.CANCELLED)
    _end_void_runs(tournament)
    return tournament


def remove(tournament_id: str, organiser: Player, player: Player) -> Tournament:
    """Their run ends at once, so that it holds nobody up. Points that others earned stay."""
    with _organising(tournament_id, organiser) as tournament:
        if not tournament.entrants.filter(player=player).update(status=Status.REMOVED):
            raise Refusal("not_found", _("That player has not entered this tournament."))
        in_play = schedule.round_in_play(tournament)
    if in_play:
        entries.end_runs(in_play.round_id, player.pk)
    return tournament


def readmit(tournament_id: str, organiser: Player, player: Player) -> Tournament:
    """Undo a removal. They get their points back, and may enter again."""
    with _organising(tournament_id, organiser) as tournament:
        removed = tournament.entrants.filter(player=player, status=Status.REMOVED)
        removed.update(status=Status.WITHDRAWN)
    return tournament


@contextmanager
def _organising(tournament_id: str, organiser: Player) -> Iterator[Tournament]:
    with changing(tournament_id) as tournament:
        require_organiser(tournament, organiser)
        require_unfinished(tournament)
        yield tournament


def _end_void_runs(tournament: Tournament) -> None:
    # After the commit: a round is locked before its tournament, never the other way round.
    sealed = tournament.rounds.filter(state=RoundState.VOID, round__revealed_at=None)
    for round_id in sealed.values_list("round", flat=True):
        entries.end_runs(round_id)
