"""The form posts that change a duel. Each leads to a table, and a refusal becomes a message."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext_noop as _
from django.views.decorators.http import require_http_methods

from games import duels
from games.core.pools import Pool, runs_on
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


@runs_on(Pool.NEW_GAMES)
@action
def new_duel(request: HttpRequest) -> Snapshot:
    form = request.POST
    house, max_rating = _number(form.get("house", "")), _number(form.get("max_rating", ""))
    player, once = identity.player_or_new_guest(request), once_of(request)
    if house is not None:
        return duels.open_house_duel(player, house, once=once)
    return duels.open_table(
        player,
        max_rating=max_rating,
        invite=form.get("invite", "").strip() or None,
        rated={"on": True, "off": False}.get(form.get("rated", "")),
        friend=form.get("friend") == "on",
        once=once,
    )


@runs_on(Pool.NEW_GAMES)
@action
def accept(request: HttpRequest, duel_id: str) -> Snapshot:
    # A visitor who could not sit is told so without becoming a guest.
    if not identity.viewer(request) and (why := seating.why_not_sit(snapshot.load(duel_id), None)):
        raise why
    return duels.accept(duel_id, identity.player_or_new_guest(request))


@action
def decline(request: HttpRequest, duel_id: str) -> Snapshot:
    return duels.decline(duel_id, _player(request))


@action
def cancel(request: HttpRequest, duel_id: str) -> Snapshot:
    return duels.cancel(duel_id, _player(request))


@action
def invite(request: HttpRequest, duel_id: str) -> Snapshot:
    return duels.invite(duel_id, _player(request), request.POST.get("name", ""))


@runs_on(Pool.NEW_GAMES)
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


def _number(text: str) -> int | None:
    if not (text := text.strip()):
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Refusal("invalid", _("That is not a whole number."))
    return int(text)
