"""Blocking and reporting."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games import players
from games.models import Player
from games.players import identity
from lobby.common.pages import for_players, form_page, next_path, posted
from lobby.models import Reason
from lobby.moderation import manners
from lobby.moderation.forms import ReportForm


@require_POST
@for_players
def block(request: HttpRequest, player: Player, name: str) -> HttpResponse:
    manners.block(player, other := players.find(name))
    messages.success(request, _("%(name)s is blocked.") % {"name": other.name})
    return redirect(other)


@require_POST
@for_players
def unblock(request: HttpRequest, player: Player, name: str) -> HttpResponse:
    manners.unblock(player, other := players.find(name))
    messages.success(request, _("%(name)s is no longer blocked.") % {"name": other.name})
    return redirect(next_path(request) or other)


def report(request: HttpRequest) -> HttpResponse:
    accused, duel_id = manners.subject(request.GET.get("player", ""), request.GET.get("duel", ""))
    form = ReportForm(posted(request))
    if form.is_valid():
        with form.showing_refusal():
            reason, details = Reason(form.cleaned_data["reason"]), form.cleaned_data["details"]
            manners.report(identity.player_or_new_guest(request), accused, duel_id, reason, details)
            messages.success(request, _("Thank you. A moderator will look at it."))
            return redirect(accused) if accused else redirect("table", duel_id)
    return form_page(request, "moderation/report.html", form, accused=accused, duel_id=duel_id)
