"""What the clubs' pages share."""

from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from games.core import rates
from games.core.refusals import Refusal
from games.players import identity
from lobby.clubs.changes import look_up, require_organiser
from lobby.clubs.models import Club
from lobby.common.pages import View

with_form = require_http_methods(["GET", "HEAD", "POST"])


def of_club(view: View) -> View:
    """Give the view the club of its address. A refusal is told on the club's page."""

    @wraps(view)
    def found(request: HttpRequest, slug: str, **route: Any) -> HttpResponse:
        if (club := look_up(slug)) is None:
            raise Http404
        try:
            if request.method == "POST" and (player := identity.viewer(request)):
                rates.spend("changes", player.pk)
            return view(request, club, **route)
        except Refusal as refusal:
            if refusal.retry_after:
                raise
            if refusal.code == "not_found" and request.method != "POST":
                raise Http404 from refusal
            messages.error(request, refusal.message)
            return redirect(club)

    return found


def for_organisers(view: View) -> View:
    """Give the view the club and its organiser."""

    @wraps(view)
    def guarded(request: HttpRequest, club: Club, **route: Any) -> HttpResponse:
        if (player := identity.viewer(request)) is None:
            return redirect_to_login(request.path)
        require_organiser(club, player)
        return view(request, club, player, **route)

    return with_form(of_club(guarded))


def usual_zone(club: Club) -> dict[str, Any]:
    """The zone that the club already uses. With none, the page's script offers the browser's."""
    known = club.plans.first() or club.seasons.first()
    return {"zone": known.zone if known else str(settings.SITE_TIME_ZONE), "is_guess": not known}
