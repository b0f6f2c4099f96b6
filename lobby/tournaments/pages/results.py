"""Every score and every point, so that anyone can redo the sum, and the way to each run."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.duels.revealed import public_seed
from games.players import identity
from games.rounds import entries
from lobby.tournaments import standings
from lobby.tournaments.models import Tournament, TournamentRound
from lobby.tournaments.pages.base import about, of_tournament

PAGE = 100


@require_safe
@of_tournament
def whole_standings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    page = Paginator(standings.of(tournament), PAGE).get_page(request.GET.get("page"))
    played = standings.rounds_of(tournament, list(page))
    context = {
        "page": page,
        "rows": [(row, played[row.entrant_id]) for row in page],
        "those_out": [] if page.has_next() else standings.rounds_of_those_out(tournament),
        "rounds": tournament.scored_rounds,
    }
    return render(request, "tournaments/standings.html", about(request, tournament) | context)


@require_safe
@of_tournament
def round_results(request: HttpRequest, tournament: Tournament, round_id: str) -> HttpResponse:
    """With two `run`s in the query, it leads to those two side by side."""
    played = _counted(tournament, round_id)
    if chosen := request.GET.getlist("run"):
        known = set(played.scores.exclude(score=None).values_list("duel", flat=True))
        if len(chosen) == 2 and known.issuperset(chosen):
            against = urlencode({"against": chosen[1]})
            return redirect(f"{reverse('table', args=[chosen[0]])}?{against}")
    if "compare" in request.GET:
        messages.error(request, _("Tick two runs to see them side by side."))
    listed = {row.entrant_id: row for row in standings.of(tournament)}
    scores = played.scores.order_by(F("score").desc(nulls_last=True), "entrant")
    # Someone who is out stays as a nameless row wherever the others earned points against them.
    rows = [(listed.get(score.entrant_id), score) for score in scores]
    context = {"played": played, "rows": [row for row in rows if row[0] or row[1].counted]}
    seed = {"seed": public_seed(played.round)}
    return render(request, "tournaments/round.html", about(request, tournament) | context | seed)


@require_safe
@of_tournament
def my_run(request: HttpRequest, tournament: Tournament, round_id: str) -> HttpResponse:
    played, viewer = _counted(tournament, round_id), identity.viewer(request)
    if duel_id := entries.entry_of(played.round_id, viewer.pk if viewer else None):
        return redirect("table", duel_id)
    messages.info(request, _("You did not play this round."))
    return redirect("tournament_round", tournament.id, round_id)


def _counted(tournament: Tournament, round_id: str) -> TournamentRound:
    counted = tournament.scored_rounds.select_related("round")
    return get_object_or_404(counted, round=round_id)
