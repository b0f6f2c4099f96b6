"""The inbox's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from games.models import Player
from games.players import identity
from lobby.common.pages import for_players
from lobby.common.swaps import page_or_rows
from lobby.inbox import notices


@require_safe
def inbox(request: HttpRequest) -> HttpResponse:
    """Showing the notices is what reads them."""
    player, shown = identity.viewer(request), None
    if player and (shown := notices.page(player, request.GET.get("after", ""))).items:
        notices.mark_read(player.pk, up_to=shown.items[0].id, down_to=shown.items[-1].id)
    return page_or_rows(request, "inbox/inbox.html", "inbox/_rows.html", {"notices": shown})


@require_POST
@for_players
def dismiss_result(request: HttpRequest, player: Player) -> HttpResponse:
    """Take a result out of the lobby without opening its duel."""
    notices.mark_duel_read(player.pk, request.POST.get("duel", ""))
    return redirect("lobby")
