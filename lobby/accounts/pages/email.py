"""The link that confirms an email address."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games.models import Player
from games.players import identity
from lobby.accounts import confirmation
from lobby.common.pages import for_players


def link_is_mailed(player: Player) -> str:
    return _("A link is on its way to %(email)s.") % {"email": player.email}


@require_POST
@for_players
def send_link(request: HttpRequest, player: Player) -> HttpResponse:
    if confirmation.ask(request, player):
        messages.success(request, link_is_mailed(player))
    return redirect("account")


@require_http_methods(["GET", "HEAD", "POST"])
def confirm(request: HttpRequest) -> HttpResponse:
    player, token = identity.viewer(request), request.GET.get("token", "")
    if not (player and confirmation.is_for(player, token)):
        status = 403 if request.method == "POST" else 200
        return render(request, "accounts/confirm.html", {"is_owner": False}, status=status)
    if not confirmation.is_valid(player, token):
        text = _("This link is incomplete or too old, or the account’s address has changed.")
        messages.error(request, text)
    elif request.method == "POST" or player.email_confirmed:
        confirmation.confirm(player)
        messages.success(request, _("Your address is confirmed."))
    else:
        return render(request, "accounts/confirm.html", {"is_owner": True})
    return redirect("account")
