"""The choices on the account page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.models import Player
from lobby.common.pages import for_players
from lobby.push import preferences
from lobby.push.mail import consent


def back_to_account() -> HttpResponse:
    return redirect(reverse("account", fragment="notifications"))


@require_POST
@for_players
def choose(request: HttpRequest, player: Player) -> HttpResponse:
    wanted, time_zone = request.POST.getlist("wanted"), request.POST.get("time_zone", "")
    preferences.save(player, wanted=wanted, time_zone=time_zone)
    consent.keep_language(player)
    messages.success(request, _("Saved."))
    return back_to_account()
