"""Setting a season's name and dates."""

from datetime import date

from django.utils.translation import gettext_noop as _

from games.core import rates
from games.core.refusals import Refusal
from games.models import Player
from lobby.clubs import ladder, words
from lobby.clubs.changes import changing, organising
from lobby.clubs.models import Club, Season

MOST_SEASONS = 100
EARLIEST, LATEST = date(2000, 1, 1), date(2099, 12, 31)


def save(
    slug: str,
    organiser: Player,
    season_id: int | None,
    *,
    name: str,
    first_day: date,
    last_day: date,
    zone: str,
) -> Season:
    """Make a season or change one. A past one changes its name only."""
    with organising(slug, organiser) as club:
        if season_id is None and club.seasons.count() >= MOST_SEASONS:
            text = _("A club has at most %(most)s seasons.")
            raise Refusal("limit_reached", text, most=MOST_SEASONS)
        season = Season(club=club) if season_id is None else find(club, season_id)
        season.name = words.clean_name(name)
        if not season.closed:
            season.first_day, season.last_day, season.zone = first_day, last_day, zone
            _check_dates(season)
        elif (first_day, last_day) != (season.first_day, season.last_day):
            raise Refusal("invalid", _("This season is over, so its dates cannot change."))
        rates.spend("tournaments", organiser.pk)
        season.save()
    if season.closed or not ladder.is_past(season):
        return season
    # Any change closes it, with the adding up done before the lock.
    with changing(slug) as club:
        return find(club, season.pk)


def delete(slug: str, organiser: Player, season_id: int) -> None:
    with organising(slug, organiser) as club:
        club.seasons.filter(pk=season_id).delete()


def find(club: Club, season_id: int) -> Season:
    if season := club.seasons.filter(pk=season_id).first():
        return season
    raise Refusal("not_found", _("There is no such season."))


def _check_dates(season: Season) -> None:
    if season.last_day < season.first_day:
        raise Refusal("invalid", _("A season cannot end before it begins."))
    if season.first_day < EARLIEST or season.last_day > LATEST:
        raise Refusal("invalid", _("A season lies between the years 2000 and 2099."))
    for other in season.club.seasons.all():
        if (
            other != season
            and other.starts_at < season.ends_at
            and season.starts_at < other.ends_at
        ):
            text = _("These dates overlap the season “%(name)s”.")
            raise Refusal("invalid", text, name=other.name)
