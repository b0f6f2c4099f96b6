"""Profiles, which show their owner their progress too, and the leaderboards."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games import players
from games.core.refusals import Refusal
from games.house.levels import LEVELS
from games.models import FormerName, Player
from games.pages.wording import FIGURE_NAMES
from games.players import identity
from games.rules import Figure
from lobby.common.swaps import page_or_rows
from lobby.profiles import chart, habits, people, progress, score_chart, standing
from lobby.profiles.history import duels_of


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    try:
        player = players.find(name)
    except Refusal:
        if renamed := FormerName.objects.owner_of(name):
            return redirect(renamed)
        raise
    return _profile(request, player)


@require_safe
def my_progress(request: HttpRequest) -> HttpResponse:
    if player := identity.viewer(request):
        return _profile(request, player)
    return render(request, "profiles/progress.html")


def _profile(request: HttpRequest, player: Player) -> HttpResponse:
    viewer, after = identity.viewer(request), request.GET.get("after", "")
    totals = standing.totals_of(player)
    level = next((v for v in LEVELS.values() if players.house_name(v) == player.name), None)
    figures = [figure for figure in reversed(Figure) if figure.points]
    context: dict[str, Any] = {
        "player": player,
        "totals": totals,
        "figures": [(FIGURE_NAMES[figure], totals.figures.get(figure, 0)) for figure in figures],
        "chart": chart.draw(standing.ratings(player)),
        "record": standing.record(viewer, player),
        "blocked": viewer and viewer != player and viewer.blocks.filter(blocked=player).exists(),
        "beaten": LEVELS.get(player.house_beaten),
        "level": level,
        "against_the_house": None if level else standing.against_the_house(player),
    }
    if viewer != player:
        context["history"] = duels_of(player, after)
        return page_or_rows(request, "profiles/profile.html", "profiles/_history.html", context)
    context |= {"runs": progress.runs(player, after, with_forfeits=True), **_progress(player)}
    return page_or_rows(request, "profiles/profile.html", "profiles/_runs.html", context)


def _progress(player: Player) -> dict[str, Any]:
    """The parts that count sealed runs too."""
    if not (scores := progress.last_scores(player, score_chart.NEEDED)):
        return {}
    return {
        "summary": progress.summary(player),
        "standing": progress.Standing(progress.strength_after(scores)),
        "trend": progress.trend([score.worth for score in scores]),
        "score_chart": score_chart.draw(scores),
        "habit": habits.costliest(player),
    }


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
