"""Turning mail on and off. Opening a mailed link changes nothing, since mail filters open them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from games.models import Player
from lobby.common.pages import for_players
from lobby.push import preferences
from lobby.push.mail import consent
from lobby.push.models import Mailing
from lobby.push.pages import back_to_account

for_links = require_http_methods(["GET", "HEAD", "POST"])


@require_POST
@for_players
def turn_on(request: HttpRequest, player: Player) -> HttpResponse:
    mailing = consent.turn_on(request, player)
    preferences.save(player)
    if mailing.is_confirmed:
        messages.success(request, _("Saved."))
    else:
        messages.success(request, _("A link is on its way to your address."))
    return back_to_account()


@require_POST
@for_players
def turn_off(request: HttpRequest, player: Player) -> HttpResponse:
    consent.turn_off(player.pk)
    messages.success(request, _("Saved."))
    return back_to_account()


@for_links
def confirm(request: HttpRequest) -> HttpResponse:
    mailing = consent.to_confirm(request.GET.get("token", ""))
    if mailing and request.method == "POST":
        consent.confirm(mailing)
    return _page(request, "push/confirm.html", mailing)


@csrf_exempt
@for_links
def stop(request: HttpRequest) -> HttpResponse:
    """A mail program posts here with no cookie (RFC 8058), so the link is the only proof."""
    mailing = consent.to_stop(request.GET.get("token", ""))
    if mailing and request.method == "POST":
        consent.turn_off(mailing.pk)
    return _page(request, "push/stop.html", mailing)


def _page(request: HttpRequest, template: str, mailing: Mailing | None) -> HttpResponse:
    if mailing is None:
        return render(request, "push/bad_link.html", status=403)
    return render(request, template, {"owner": mailing.player, "done": request.method == "POST"})
