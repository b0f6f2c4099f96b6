"""Getting a seat: Play now, and the form for a new table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games import duels
from games.core.pools import Pool, runs_on
from games.models import Player
from games.pages.actions import once_of
from games.players import identity
from lobby.common.pages import form_page, posted
from lobby.tables.forms import TableForm


@runs_on(Pool.NEW_GAMES)
def new_table(request: HttpRequest) -> HttpResponse:
    """Unlike the bare action, it answers a refusal with the form as it was filled in."""
    invite = request.GET.get("invite", "")
    # A guest could not sit at a rated table.
    for_a_guest = invite and any(player.is_guest for player in Player.objects.named(invite))
    initial = {"invite": invite, "rated": "off" if for_a_guest else "on"}
    form = TableForm(posted(request), initial=initial)
    if form.is_valid():
        terms = form.cleaned_data
        with form.showing_refusal("invite" if terms["invite"] else None, limit_reached=None):
            duel = duels.open_table(
                identity.player_or_new_guest(request),
                max_rating=terms["max_rating"],
                invite=terms["invite"] or None,
                rated=terms["rated"],
                once=once_of(request),
            )
            return redirect("table", duel.id)
    return form_page(request, "tables/new.html", form)
