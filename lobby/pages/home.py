"""The lobby, and the longer lists behind it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import identity, seating
from games.house.levels import LEVELS
from games.models import Player
from lobby import fragments, inbox, lists, offers, people
from lobby.forms import TableForm
from lobby.pages.base import for_players

LONG = 100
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
    return render(request, "lobby/lobby.html", context)


@require_safe
def tables(request: HttpRequest) -> HttpResponse:
    context = {"tables": lists.open_tables(request.GET.get("after", ""))}
    return render(request, "lobby/tables.html", context)


@require_safe
@for_players
def my_duels(request: HttpRequest, player: Player) -> HttpResponse:
    context = {"mine": {"sides": lists.unfinished(player, ALL_MINE)}}
    return render(request, "lobby/my_duels.html", context)


@require_safe
def who_is_here(request: HttpRequest) -> HttpResponse:
    prefix = request.GET.get("name", "").strip()
    found = people.Crowd(people.starting_with(prefix, LONG), 0) if prefix else people.here(LONG)
    return render(request, "lobby/players.html", {"here": found, "prefix": prefix})


@require_safe
def complete_name(request: HttpRequest) -> HttpResponse:
    found = people.starting_with(request.GET.get("invite", ""))
    return render(request, "lobby/_names.html", {"players": found})


@require_safe
def read_inbox(request: HttpRequest) -> HttpResponse:
    """Showing the notices is what reads them."""
    player, notices = identity.viewer(request), None
    if player and (notices := inbox.page(player, request.GET.get("after", ""))).items:
        inbox.mark_read(player.pk, up_to=notices.items[0].id)
    return render(request, "lobby/inbox.html", {"notices": notices})
