"""Profiles, a player's own progress, and the leaderboards."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games import players
from games.core.refusals import Refusal
from games.house.levels import LEVELS
from games.models import FormerName
from games.pages.wording import FIGURE_NAMES
from games.players import identity
from games.rules import Figure
from lobby.common.swaps import page_or_rows
from lobby.profiles import chart, people, progress, score_chart, standing
from lobby.profiles.history import duels_of


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    try:
        player = players.find(name)
    except Refusal:
        if renamed := FormerName.objects.owner_of(name):
            return redirect(renamed)
        raise
    viewer = identity.viewer(request)
    totals = standing.totals_of(player)
    level = next((v for v in LEVELS.values() if players.house_name(v) == player.name), None)
    figures = [figure for figure in reversed(Figure) if figure.points]
    context = {
        "player": player,
        "totals": totals,
        "figures": [(FIGURE_NAMES[figure], totals.figures.get(figure, 0)) for figure in figures],
        "chart": chart.draw(standing.ratings(player)),
        "history": duels_of(player, request.GET.get("after", "")),
        "record": standing.record(viewer, player),
        "blocked": viewer and viewer.blocks.filter(blocked=player).exists(),
        "beaten": LEVELS.get(player.house_beaten),
        "level": level,
        "against_the_house": None if level else standing.against_the_house(player),
    }
    return page_or_rows(request, "profiles/profile.html", "profiles/_history.html", context)


@require_safe
def my_progress(request: HttpRequest) -> HttpResponse:
    player, context = identity.viewer(request), {}
    if player and (scores := progress.last_scores(player, score_chart.NEEDED)):
        context = {
            "summary": progress.summary(player),
            "standing": progress.Standing(progress.form_after(scores)),
            "chart": score_chart.draw(scores),
            "best_runs": progress.best_runs(player),
            "runs": progress.runs(player, request.GET.get("after", "")),
        }
    return page_or_rows(request, "profiles/progress.html", "profiles/_runs.html", context)


@require_safe
def leaderboards(request: HttpRequest) -> HttpResponse:
    context = {
        "ratings": standing.best_ratings(),
        "week": standing.best_scores_of_the_week(),
        "ever": standing.best_scores_ever(),
    }
    return render(request, "profiles/leaderboards.html", context)


@require_safe
def complete_name(request: HttpRequest) -> HttpResponse:
    """The options of a `<datalist>`. htmx sends what is typed under the name of its field."""
    prefix = request.GET.get("invite") or request.GET.get("name", "")
    found = people.suggested(prefix, identity.viewer(request))
    return render(request, "profiles/_names.html", {"players": found})
