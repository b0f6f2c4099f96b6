"""The whole standings as a CSV, with each round's score and points."""

from django.http import HttpResponse
from django.utils.text import slugify
from django.utils.translation import gettext as _

from lobby.tournaments import spreadsheet, standings
from lobby.tournaments.models import Tournament
from lobby.tournaments.spreadsheet import Cell


def standings_csv(tournament: Tournament) -> HttpResponse:
    rows = standings.of(tournament)
    rounds = standings.rounds_of(tournament, rows)
    heading: list[Cell] = [_("rank"), _("player"), _("points"), _("total")]
    for number in tournament.scored_rounds.values_list("number", flat=True):
        heading += [_("score %(round)s") % {"round": number}]
        heading += [_("points %(round)s") % {"round": number}]
    lines = [heading]
    for row in rows:
        line: list[Cell] = [row.rank, _marked(row), row.points, row.total]
        for played in rounds[row.entrant_id]:
            line += [played.score, played.points] if played else [None, None]
        lines.append(line)
    return spreadsheet.response(f"{slugify(tournament.name) or tournament.id}.csv", lines)


def _marked(row: standings.Standing) -> str:
    return row.player if row.name == row.player else _("%(name)s (guest)") % {"name": row.name}
