"""Creating a tournament."""

from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_noop as _

from games import players
from games.core import rates, text
from games.core.refusals import Refusal
from games.core.storage import writing
from games.models import Kind, Player
from lobby.tournaments import clubs, paces, schedule, signals
from lobby.tournaments.changes import tell_the_lobby
from lobby.tournaments.models import LONGEST_NAME, UNFINISHED, Paced, Tournament

USUAL_ROUNDS, MOST_ROUNDS = 5, 20
FURTHEST_START = timedelta(days=366)
MOST_UNFINISHED = 50


def create(
    creator: Player,
    name: str,
    *,
    rounds: int = USUAL_ROUNDS,
    starts_at: datetime | None = None,
    club: str | None = None,
    members_only: bool | None = None,
    **pacing: Any,
) -> Tournament:
    """As a player asks for it, with their rights and limits. `pacing` holds fields of `Paced`."""
    if creator.kind not in (Kind.REGISTERED, Kind.BOT):
        raise Refusal("registered_only", _("Sign up to organise a tournament."))
    tournament = Tournament(
        creator=creator, name=clean_name(name), round_count=rounds, starts_at=starts_at, **pacing
    )
    check_terms(tournament, rounds)
    check_start(starts_at)
    _give_club(tournament, club, members_only)
    return store_within_limits(tournament)


def store_within_limits(tournament: Tournament) -> Tournament:
    creator = tournament.creator
    rates.spend("tournaments", creator.pk)
    with writing():
        players.lock(creator)
        if creator.tournaments_created.filter(state__in=UNFINISHED).count() >= MOST_UNFINISHED:
            why = _("You already have %(most)s tournaments to come. Cancel one first.")
            raise Refusal("limit_reached", why, most=MOST_UNFINISHED)
        return store(tournament)


def store(tournament: Tournament) -> Tournament:
    """Store a new tournament and its rounds, with no check: for what the site itself plans."""
    with writing():
        tournament.save(force_insert=True)
        paces.pace_of(tournament).lay_out_rounds()
        schedule.plan_next_round(tournament, tournament.starts_at)
        tournament.save()
        tell_the_lobby(tournament)
        signals.created.send(Tournament, tournament=tournament)
    return tournament


def clean_name(name: str) -> str:
    name = text.one_line(name)
    if not (text.is_visible(name) and text.is_plain(name)) or len(name) > LONGEST_NAME:
        raise Refusal("invalid", _("A tournament’s name is plain text of 1 to 60 characters."))
    return name


def check_terms(paced: Paced, rounds: int) -> None:
    if not 1 <= rounds <= MOST_ROUNDS:
        raise Refusal("invalid", _("A tournament has 1 to 20 rounds."))
    paces.check(paced)


def check_start(starts_at: datetime | None) -> None:
    if starts_at is None:
        return
    if starts_at <= timezone.now():
        raise Refusal("invalid", _("That start time has already passed."))
    if starts_at > timezone.now() + FURTHEST_START:
        raise Refusal("invalid", _("A tournament starts within a year."))


def _give_club(tournament: Tournament, slug: str | None, members_only: bool | None) -> None:
    if not slug:
        if members_only:
            raise Refusal("invalid", _("Only a club’s tournament can be for members only."))
        return
    if (club := clubs.look_up(slug)) is None:
        raise Refusal("not_found", _("There is no such club."))
    if not club.has_organiser(tournament.creator):
        raise Refusal("forbidden", _("Only the club’s organisers create its tournaments."))
    tournament.club, tournament.members_only = club, members_only is not False
