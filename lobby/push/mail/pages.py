"""Turning mail on and off. Opening a mailed link changes nothing, since mail filters open them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from games.models import Player
from lobby.accounts import confirmation
from lobby.accounts.pages.email import link_is_mailed
from lobby.common.pages import for_players
from lobby.push import preferences
from lobby.push.mail import consent
from lobby.push.pages import back_to_account


@require_POST
@for_players
def turn_on(request: HttpRequest, player: Player) -> HttpResponse:
    consent.turn_on(request, player)
    preferences.save(player)
    is_mailed = confirmation.ask(request, player)
    messages.success(request, link_is_mailed(player) if is_mailed else _("Saved."))
    return back_to_account()


@require_POST
@for_players
def turn_off(request: HttpRequest, player: Player) -> HttpResponse:
    consent.turn_off(player.pk)
    messages.success(request, _("Saved."))
    return back_to_account()


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def stop(request: HttpRequest) -> HttpResponse:
    """A mail program posts here with no cookie (RFC 8058), so the link is the only proof."""
    mailing = consent.to_stop(request.GET.get("token", ""))
    if mailing is None:
        return render(request, "push/stop.html", status=403)
    if done := request.method == "POST":
        consent.turn_off(mailing.pk)
    return render(request, "push/stop.html", {"owner": mailing.player, "done": done})
