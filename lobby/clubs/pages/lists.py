"""The list of clubs, and the form that founds one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from games.core import rates
from games.players import identity
from lobby.clubs import founding, listing, members
from lobby.clubs.forms import ClubForm, CodeForm
from lobby.clubs.pages.base import with_form
from lobby.clubs.pages.club import let_in
from lobby.common.pages import form_page, posted


@with_form
def clubs(request: HttpRequest) -> HttpResponse:
    """Posting a code to it joins that code's club."""
    form = CodeForm(posted(request))
    if form.is_valid():
        with form.showing_refusal("code", invalid="name", name_taken="name"):
            code = form.cleaned_data["code"]
            return let_in(request, members.club_with(code, rates.address(request)), form)
    viewer, after = identity.viewer(request), request.GET.get("after", "")
    mine, found = listing.of(viewer) if viewer else [], listing.page(after)
    return form_page(
        request,
        "clubs/list.html",
        form,
        mine=[] if after else mine,
        others=[club for club in found.items if club not in mine],
        next=found.next,
    )


@with_form
def new_club(request: HttpRequest) -> HttpResponse:
    player = identity.viewer(request)
    if player is None or player.is_guest:
        back = urlencode({"next": request.path})
        return redirect(f"{reverse('signup' if player else 'login')}?{back}")
    form = ClubForm(posted(request))
    if form.is_valid():
        with form.showing_refusal(invalid="description"):
            club = founding.found(player, **form.cleaned_data)
            messages.success(request, _("Your club is founded. Share its link or its code."))
            return redirect(club)
    return form_page(request, "clubs/edit.html", form)
