"""The list of tournaments, and the form that creates one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods, require_safe

from games.players import identity
from lobby.common.pages import form_page, posted
from lobby.tournaments import clubs, creating, listing
from lobby.tournaments.forms import TermsForm, TournamentForm


@require_safe
def tournaments(request: HttpRequest) -> HttpResponse:
    viewer, after = identity.viewer(request), request.GET.get("after", "")
    past = listing.past(viewer, after)
    unfinished = [] if after else listing.unfinished(viewer, listing.MOST_UNFINISHED)
    context = {"unfinished": unfinished, "past": past.items, "next": past.next}
    return render(request, "tournaments/list.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def new_tournament(request: HttpRequest) -> HttpResponse:
    """With `?club=<slug>`, it is that club's."""
    player = identity.viewer(request)
    if player is None or player.is_guest:
        back = urlencode({"next": request.get_full_path()})
        return redirect(f"{reverse('signup' if player else 'login')}?{back}")
    club = clubs.look_up(request.GET.get("club", ""))
    form = TournamentForm(posted(request))
    if form.is_valid():
        terms = form.cleaned_data
        with form.showing_refusal(invalid="name"):
            return redirect(
                creating.create(
                    player,
                    terms["name"],
                    rounds=terms["rounds"],
                    starts_at=terms["starts_at"],
                    club=club.slug if club else None,
                    members_only=terms["members_only"] if club else None,
                    **form.pacing,
                )
            )
    return form_page(request, "tournaments/new.html", form, club=club)


@require_safe
def lengths(request: HttpRequest) -> HttpResponse:
    """How long each pace would take, for a form that is being filled in."""
    return render(request, "tournaments/lengths.html", {"form": TermsForm(request.GET)})
