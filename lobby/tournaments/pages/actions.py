"""The buttons of a tournament's pages, and the list from which an organiser removes a player."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games import players
from games.core import rates
from games.core.refusals import Refusal
from games.models import Player
from games.players import identity
from lobby.tournaments import entering, organising, schedule
from lobby.tournaments.models import Tournament
from lobby.tournaments.pages.base import about, of_tournament

VERBS: dict[str, Callable[[str, Player], Tournament]] = {
    "withdraw": entering.withdraw,
    "start": organising.start,
    "hold": organising.hold,
    "resume": organising.resume,
    "end": organising.shorten,
    "cancel": organising.cancel,
}


@require_http_methods(["GET", "HEAD", "POST"])
@of_tournament
def act(request: HttpRequest, tournament: Tournament, verb: str) -> HttpResponse:
    if verb not in VERBS:
        raise Http404
    if request.method == "POST":
        with telling_refusals(request):
            if verb == "start" and "sure" not in request.POST and schedule.is_far_off(tournament):
                organising.require_organiser(tournament, actor(request))
                return render(request, "tournaments/start_early.html", {"tournament": tournament})
            VERBS[verb](tournament.id, actor(request))
    return redirect(tournament)


@require_http_methods(["GET", "HEAD", "POST"])
@of_tournament
def entrants(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    with telling_refusals(request):
        organising.require_organiser(tournament, identity.viewer(request))
        if request.method == "POST":
            verb = "readmit" if "readmit" in request.POST else "remove"
            change = organising.readmit if verb == "readmit" else organising.remove
            change(tournament.id, actor(request), players.find(request.POST.get(verb, "")))
            return redirect(request.path)
        listed = tournament.entrants.filter(player__is_active=True).select_related("player")
        context = about(request, tournament) | {"entrants": listed.order_by("pk")}
        return render(request, "tournaments/entrants.html", context)
    return redirect(tournament)


def actor(request: HttpRequest) -> Player:
    if (player := identity.viewer(request)) is None:
        raise Refusal("unauthorized")
    rates.spend("changes", player.pk)
    return player


@contextmanager
def telling_refusals(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.retry_after:
            raise
        messages.error(request, refusal.message)
