"""The whole standings as a CSV, with each round's score and points."""

from django.http import HttpResponse
from django.utils.text import slugify
from django.utils.translation import gettext as _

from games.core import names
from lobby.tournaments import spreadsheet, standings
from lobby.tournaments.models import Tournament
from lobby.tournaments.spreadsheet import Cell


def standings_csv(tournament: Tournament) -> HttpResponse:
    """Every point can be worked out from its rows. The last column is there only if needed."""
    field = standings.of(tournament)
    rounds = standings.rounds_of(tournament, field)
    numbers = list(tournament.scored_rounds.values_list("number", flat=True))
    heading: list[Cell] = [_("rank"), _("player"), _("points"), _("total")]
    for number in numbers:
        heading += [_("score %(round)s") % {"round": number}]
        heading += [_("points %(round)s") % {"round": number}]
    rows: list[list[Cell]] = []
    for one in field:
        runs = rounds[one.entrant_id]
        left_out = [
            str(number)
            for number, run in zip(numbers, runs, strict=True)
            if standings.was_left_out(one, run)
        ]
        note = _("nobody earned points against them in round %(rounds)s")
        remark = note % {"rounds": ", ".join(left_out)} if left_out else None
        rows.append([one.rank, _marked(one), one.points, one.total, *_cells(runs), remark])
    for runs in standings.rounds_of_those_out(tournament):
        rows.append([None, _("A player who was removed since"), None, None, *_cells(runs), None])
    if any(row[-1] for row in rows):
        heading.append(_("note"))
    filename = f"{slugify(names.unaccented(tournament.name)) or tournament.id}.csv"
    return spreadsheet.response(filename, [heading, *(row[: len(heading)] for row in rows)])


def _cells(runs: list[standings.Played | None]) -> list[Cell]:
    return [cell for run in runs for cell in ((run.score, run.points) if run else (None, None))]


def _marked(row: standings.Standing) -> str:
    return row.player if row.name == row.player else _("%(name)s (guest)") % {"name": row.name}
