"""Finding a tournament, and the one way to change it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet
from django.utils.translation import gettext_noop as _

from games.core.refusals import Refusal
from games.core.storage import writing
from games.models.duels import DUEL_ID
from games.players.news import LOBBY
from games.runtime import Topic
from lobby.tournaments.models import State, Tournament

# The id of a tournament that has changed. Its sockets also look at its version every second.
CHANGED = Topic[str]("tournament", about="tournament")


def find(tournament_id: str) -> Tournament:
    return _one_of(Tournament.objects.all(), tournament_id)


def look_up(text: str) -> Tournament | None:
    return Tournament.objects.filter(pk=text).first() if DUEL_ID.fullmatch(text) else None


@contextmanager
def changing(tournament_id: str, *, urgent: bool = True) -> Iterator[Tournament]:
    """Lock the tournament, then store it. A change that is not `urgent` is told within a second."""
    with writing():
        tournament = _one_of(Tournament.objects.select_for_update(no_key=True), tournament_id)
        before = _in_calendar(tournament)
        yield tournament
        tournament.revision += _in_calendar(tournament) != before
        tournament.version += 1
        tournament.save()
        tell_the_lobby(tournament)
        if urgent:
            CHANGED.announce(tournament.id)


def tell_the_lobby(tournament: Tournament) -> None:
    if not tournament.challenge:
        LOBBY.announce(None)


def require_unfinished(tournament: Tournament) -> None:
    if tournament.is_finished:
        raise Refusal("duel_over", _("This tournament has ended."))


def require_open(tournament: Tournament) -> None:
    require_unfinished(tournament)
    if tournament.is_closed:
        raise Refusal("duel_over", _("This tournament has closed."))


def _in_calendar(tournament: Tournament) -> tuple[object, ...]:
    start = tournament.starts_at and tournament.starts_at.replace(microsecond=0)
    return start, tournament.round_count, tournament.pacing, tournament.state == State.CANCELLED


def _one_of(tournaments: QuerySet[Tournament], tournament_id: str) -> Tournament:
    if DUEL_ID.fullmatch(tournament_id) and (found := tournaments.filter(pk=tournament_id).first()):
        return found
    raise Refusal("not_found", _("There is no such tournament."))
