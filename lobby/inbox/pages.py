"""The inbox's page."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.players import identity
from lobby.common.swaps import page_or_rows
from lobby.inbox import notices


@require_safe
def inbox(request: HttpRequest) -> HttpResponse:
    """Showing the notices is what reads them."""
    player, shown = identity.viewer(request), None
    if player and (shown := notices.page(player, request.GET.get("after", ""))).items:
        notices.mark_read(player.pk, up_to=shown.items[0].id, down_to=shown.items[-1].id)
    return page_or_rows(request, "inbox/inbox.html", "inbox/_rows.html", {"notices": shown})
