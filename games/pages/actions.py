"""The form posts that change a duel. Each leads to a table, and a refusal becomes a message."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games import duels
from games.core.refusals import Refusal
from games.duels import seating, snapshot
from games.duels.snapshot import Snapshot
from games.models import Player
from games.players import identity

View = Callable[..., HttpResponse]


def action(change: Callable[..., Snapshot]) -> View:
    """Make a view of a function that changes a duel and returns it."""

    @require_http_methods(["GET", "HEAD", "POST"])
    @wraps(change)
    def view(request: HttpRequest, **route: str) -> HttpResponse:
        back = reverse("table", kwargs=route) if route else "/"
        if request.method != "POST":
            return redirect(back)
        try:
            duel = change(request, **route)
        except Refusal as refusal:
            if refusal.retry_after:
                raise
            messages.error(request, refusal.message)
            if refusal.code == "registered_only" and route:
                return redirect(f"{reverse('signup')}?{urlencode({'next': back})}")
            return redirect(back)
        return redirect("/") if request.POST.get("next") == "lobby" else redirect("table", duel.id)

    return view


@action
def accept(request: HttpRequest, duel_id: str) -> Snapshot:
    viewer = identity.viewer(request)
    if viewer is None or viewer.is_guest:
        duel = snapshot.load(duel_id)
        why = seating.why_not_sit(duel, viewer)
        if why and why.code == "registered_only":
            # Nobody is sent to sign up for a table whose maximum would still keep them out.
            raise seating.why_not_qualified(viewer, rated=False, max_rating=duel.max_rating) or why
        # A visitor who could not sit is told so without becoming a guest.
        if why and viewer is None:
            raise why
    return duels.accept(duel_id, identity.player_or_new_guest(request))


@action
def decline(request: HttpRequest, duel_id: str) -> Snapshot:
    duel = duels.decline(duel_id, _player(request))
    text = _("You have declined the invitation from %(name)s.")
    messages.success(request, text % {"name": duel.seats[0].name})
    return duel


@action
def cancel(request: HttpRequest, duel_id: str) -> Snapshot:
    return duels.cancel(duel_id, _player(request))


@action
def invite(request: HttpRequest, duel_id: str) -> Snapshot:
    return duels.invite(duel_id, _player(request), request.POST.get("name", ""))


@action
def rematch(request: HttpRequest, duel_id: str) -> Snapshot:
    return duels.rematch(duel_id, _player(request))


def once_of(request: HttpRequest) -> str:
    """The form's key, if it has one. One page's forms share a key, so their fields count too."""
    if not request.POST.get("once"):
        return ""
    return sha256(request.POST.urlencode().encode()).hexdigest()[:32]


def _player(request: HttpRequest) -> Player:
    if player := identity.viewer(request):
        return player
    raise Refusal("not_seated")
