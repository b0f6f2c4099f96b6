"""A club's members, and what its organisers do with them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from games import players
from games.core.refusals import Refusal
from games.players import identity
from lobby.clubs import members
from lobby.clubs.changes import require_organiser
from lobby.clubs.models import Club, Role
from lobby.clubs.pages.base import of_club, with_form
from lobby.common import paging

PAGE = 100

_DONE = {
    "remove": _("%(name)s is removed, and stays out."),
    "readmit": _("%(name)s may join again."),
    "promote": _("%(name)s is now an organiser."),
    "demote": _("%(name)s is no longer an organiser."),
    "hand-over": _("You have handed the club over to %(name)s."),
}


@with_form
@of_club
def members_page(request: HttpRequest, club: Club) -> HttpResponse:
    if request.method == "POST":
        return _change(request, club)
    is_organiser = club.role_of(identity.viewer(request)) == Role.ORGANISER
    roles = [Role.MEMBER, Role.REMOVED] if is_organiser else [Role.MEMBER]
    others = club.memberships.filter(role__in=roles, player__is_active=True)
    after = request.GET.get("after", "")
    found = paging.by_id(others.select_related("player"), after, PAGE)
    listed = [*([] if after else club.organisers), *found.items]
    listed.sort(key=lambda one: one.role == Role.REMOVED)
    context = {
        "club": club,
        "is_organiser": is_organiser,
        "rows": [(one, one.name) for one in listed],
        "next": found.next,
    }
    return render(request, "clubs/members.html", context)


def _change(request: HttpRequest, club: Club) -> HttpResponse:
    organiser, verb = identity.viewer(request), request.POST.get("verb", "")
    require_organiser(club, organiser)
    assert organiser
    try:
        if verb not in members.ORGANISERS_VERBS:
            raise Refusal("invalid")
        player = players.find(request.POST.get("player", ""))
        member = club.memberships.filter(player=player).first()
        members.ORGANISERS_VERBS[verb](club.slug, organiser, player)
        messages.success(request, _DONE[verb] % {"name": (member or player).name})
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect(request.get_full_path())
