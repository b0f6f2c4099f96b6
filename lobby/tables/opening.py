"""Opening a table: from the New game form, or from a button that posts some of its fields."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games import duels
from games.duels.snapshot import Snapshot
from games.models import Player
from games.pages.actions import once_of
from games.players import identity
from lobby.common.pages import form_page, posted
from lobby.tables.forms import TableForm


@require_http_methods(["GET", "HEAD", "POST"])
def new_table(request: HttpRequest) -> HttpResponse:
    form = TableForm(posted(request), initial=_suggested(request))
    if form.is_valid():
        culprit = "invite" if form.cleaned_data["invite"] else None
        with form.showing_refusal(culprit, limit_reached=None):
            return redirect("table", _open(request, form).id)
    if form.is_one_button and not (form.refusal and form.refusal.retry_after):
        # Nothing was typed, so there is no form to show again.
        messages.error(request, str(next(iter(form.errors.values()))[0]))
        return redirect("lobby")
    return form_page(request, "tables/new.html", form)


def _open(request: HttpRequest, form: TableForm) -> Snapshot:
    player, terms = identity.player_or_new_guest(request), form.cleaned_data
    if terms["house"] is not None:
        return duels.open_house_duel(player, terms["house"], once=once_of(request))
    return duels.open_table(
        player,
        max_rating=terms["max_rating"],
        invite=terms["invite"] or None,
        rated=terms["rated"],
        once=once_of(request),
    )


def _suggested(request: HttpRequest) -> dict[str, str]:
    """What an Invite link fills in."""
    name = request.GET.get("invite", "")
    invitee = Player.objects.named(name).first() if name else None
    if invitee and not invitee.is_active:
        messages.warning(request, _("That account is closed, so it cannot be invited."))
        return {}
    # A guest could not sit at a rated table.
    return {"invite": name, "rated": "off" if invitee and invitee.is_guest else "on"}
