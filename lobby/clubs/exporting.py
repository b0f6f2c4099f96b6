"""A ladder as a CSV."""

from django.http import HttpResponse
from django.utils.text import slugify
from django.utils.translation import gettext as _

from games.core import names
from lobby.clubs import ladder
from lobby.clubs.models import Club, Season
from lobby.tournaments import spreadsheet
from lobby.tournaments.spreadsheet import Cell


def ladder_csv(club: Club, season: Season | None) -> HttpResponse:
    rows: list[list[Cell]] = [
        [_("rank"), _("player"), _("points"), _("tournaments"), _("guest’s name")]
    ]
    for rung in ladder.of(club, season):
        alias = None if rung.name == rung.player else rung.name
        rows.append([rung.rank, rung.player, rung.points, rung.tournaments, alias])
    filename = slugify(names.unaccented(f"{club.slug} {season.name if season else ''}"))
    return spreadsheet.response(f"{filename}.csv", rows)
