"""What an organiser can do. Doing any of it twice changes nothing."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext_noop as _

from games.core.refusals import Refusal
from games.models import NoticeKind, Player
from games.rounds import entries
from lobby.tournaments import schedule, scoring, telling
from lobby.tournaments.changes import changing, require_unfinished
from lobby.tournaments.models import Ending, RoundState, State, Status, Tournament
from lobby.tournaments.paces import pace_of


def is_organiser(tournament: Tournament, player: Player | None) -> bool:
    """A club's tournament belongs to the club's organisers, whoever created it."""
    if player is None:
        return False
    if tournament.club:
        return tournament.club.has_organiser(player)
    return player.pk == tournament.creator_id


def require_organiser(tournament: Tournament, player: Player | None) -> None:
    if not is_organiser(tournament, player):
        raise Refusal("forbidden", _("Only the tournament’s organisers can do that."))


def start(tournament_id: str, organiser: Player) -> Tournament:
    with _organising(tournament_id, organiser) as tournament:
        if tournament.state == State.UPCOMING:
            if schedule.is_far_off(tournament):
                telling.tell(tournament, NoticeKind.TOURNAMENT_MOVED)
            tournament.state = State.PLAYING
            pace_of(tournament).start()
    return tournament


def hold(tournament_id: str, organiser: Player) -> Tournament:
    with _organising(tournament_id, organiser) as tournament, _telling_of_hold(tournament):
        pace_of(tournament).hold()
    return tournament


def resume(tournament_id: str, organiser: Player) -> Tournament:
    with _organising(tournament_id, organiser) as tournament, _telling_of_hold(tournament):
        pace_of(tournament).resume()
    return tournament


def shorten(tournament_id: str, organiser: Player) -> Tournament:
    with changing(tournament_id) as tournament:
        require_organiser(tournament, organiser)
        if not tournament.is_finished:
            pace_of(tournament).shorten()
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
    """Cancel it in nobody's name, as a moderator does, unless it has ended."""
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
        pace_of(tournament).recount()
        in_play = list(tournament.rounds.filter(state=RoundState.PLAYING))
    for played in in_play:
        entries.end_runs(played.round_id, player.pk)
    return tournament


def readmit(tournament_id: str, organiser: Player, player: Player) -> Tournament:
    """Undo a removal. They get their points back, and may enter again."""
    with _organising(tournament_id, organiser) as tournament:
        removed = tournament.entrants.filter(player=player, status=Status.REMOVED)
        if removed.update(status=Status.WITHDRAWN):
            in_play = tournament.rounds.filter(state=RoundState.PLAYING).values("round")
            # The removal ended these before they had shown a card, so they may still be played.
            player.opened.filter(round__in=in_play, runs__started_at=None).delete()
            scoring.add_up(tournament.entrants.filter(player=player))
        pace_of(tournament).recount()
    return tournament


@contextmanager
def _organising(tournament_id: str, organiser: Player) -> Iterator[Tournament]:
    with changing(tournament_id) as tournament:
        require_organiser(tournament, organiser)
        require_unfinished(tournament)
        yield tournament


@contextmanager
def _telling_of_hold(tournament: Tournament) -> Iterator[None]:
    """Until they are told that it starts soon, entrants are not on its page to see a hold."""
    was_held = tournament.held
    yield
    if tournament.held != was_held and not tournament.announced:
        telling.tell(tournament, NoticeKind.TOURNAMENT_CHANGED)


def _end_void_runs(tournament: Tournament) -> None:
    # After the commit: a round is locked before its tournament, never the other way round.
    sealed = tournament.rounds.filter(state=RoundState.VOID, round__revealed_at=None)
    for round_id in sealed.values_list("round", flat=True):
        entries.end_runs(round_id)
