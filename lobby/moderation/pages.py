"""Blocking, reporting, and banning from a player's page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games import players
from games.core.refusals import Refusal
from games.models import Player
from games.players import identity
from lobby.common.pages import for_players, form_page, next_path, posted
from lobby.models import Reason
from lobby.moderation import manners, sanctions, subjects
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
    player, duel_id, thing = subjects.named_in(request.GET.dict())
    suspects = subjects.suspects(player, duel_id, identity.viewer(request))
    form = ReportForm(posted(request), suspects)
    if form.is_valid():
        with form.showing_refusal():
            reason, details = Reason(form.cleaned_data["reason"]), form.cleaned_data["details"]
            reporter = identity.player_or_new_guest(request)
            manners.report(reporter, player or form.chosen, duel_id, reason, details, thing)
            messages.success(request, _("Thank you. A moderator will look at it."))
            if origin := thing or player:
                return redirect(origin.get_absolute_url())
            return redirect("table", duel_id)
    accused = thing or (suspects[0] if len(suspects) == 1 else None)
    return form_page(request, "moderation/report.html", form, accused=accused)


@for_players
def ban(request: HttpRequest, player: Player, name: str, lift: bool = False) -> HttpResponse:
    """It asks first, since a ban ends the player's duels for good."""
    if not player.is_staff:
        raise Refusal("forbidden")
    other = players.find(name)
    if request.method != "POST":
        return render(request, "moderation/ban.html", {"player": other, "lift": lift})
    (sanctions.unban if lift else sanctions.ban)(request, other)
    return redirect(other)
