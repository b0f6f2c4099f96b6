"""The lobby, and the longer lists behind it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.duels import seating
from games.house.levels import LEVELS
from games.models import Player
from games.players import identity
from lobby.common.pages import for_players
from lobby.tables import fragments, lists, offers
from lobby.tables.forms import TableForm

# Every table and waiting seat that one player may hold, and as many others again.
ALL_MINE = 2 * (seating.MAX_OPEN_TABLES + seating.MAX_WAITING_SEATS)


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    viewer = identity.viewer(request)
    context = {
        **fragments.shared_lists(),
        **fragments.own_lists(viewer),
        "form": TableForm(),
        "levels": LEVELS.values(),
        "viewer": offers.viewer_facts(viewer),
        "offers": offers.CODES,
    }
    return render(request, "tables/lobby.html", context)


@require_safe
def tables(request: HttpRequest) -> HttpResponse:
    context = {"tables": lists.open_tables(request.GET.get("after", ""))}
    return render(request, "tables/tables.html", context)


@require_safe
@for_players
def my_duels(request: HttpRequest, player: Player) -> HttpResponse:
    context = {"mine": {"sides": lists.unfinished(player, ALL_MINE)}}
    return render(request, "tables/my_duels.html", context)
