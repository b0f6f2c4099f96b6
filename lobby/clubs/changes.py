"""Finding a club, and the one way to change it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet
from django.utils.translation import gettext_noop as _

from games.core.refusals import Refusal
from games.core.storage import writing
from games.models import Player
from lobby.clubs import ladder, succession
from lobby.clubs.models import Club

_SLUG = re.compile(r"[a-z0-9_-]+")


def look_up(slug: str) -> Club | None:
    return _among(Club.objects.all(), slug)


def find(slug: str) -> Club:
    return _found(look_up(slug))


@contextmanager
def changing(slug: str) -> Iterator[Club]:
    """Lock the club. Whatever is changed, a past season keeps its ladder and someone organises."""
    if _SLUG.fullmatch(slug):
        ladder.add_up_past_seasons(slug)
    with writing():
        club = _found(_among(Club.objects.select_for_update(no_key=True), slug))
        ladder.close_past_seasons(club)
        yield club
        if club.pk:
            succession.keep_an_organiser(club)


@contextmanager
def organising(slug: str, organiser: Player) -> Iterator[Club]:
    with changing(slug) as club:
        require_organiser(club, organiser)
        yield club


def require_organiser(club: Club, player: Player | None) -> None:
    if not club.has_organiser(player):
        raise Refusal("forbidden", _("Only the club’s organisers can do that."))


def _among(clubs: QuerySet[Club], slug: str) -> Club | None:
    return clubs.filter(slug=slug).first() if _SLUG.fullmatch(slug) else None


def _found(club: Club | None) -> Club:
    if club is None:
        raise Refusal("not_found", _("There is no such club."))
    return club
