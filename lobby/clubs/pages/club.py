"""A club's page, where people join and leave, and its calendar."""

from typing import Any

from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.core import rates
from games.models import Player
from games.players import identity
from lobby.clubs import calendar, daily, dates, ladder, members
from lobby.clubs.forms import CodeForm
from lobby.clubs.models import IN_CLUB, Club, Role
from lobby.clubs.pages.base import of_club, with_form
from lobby.common import paging
from lobby.common.pages import form_page, posted
from lobby.tournaments import aliases, listing
from lobby.tournaments.models import UNFINISHED, State

TOP_OF_LADDER, DATES_SHOWN, RECENT, SEASONS_SHOWN = 10, 4, 5, 5


@with_form
@of_club
def club_page(request: HttpRequest, club: Club) -> HttpResponse:
    """Posting to it joins the club. Its invitation fills the code in with `?code=`."""
    viewer = identity.viewer(request)
    role = club.role_of(viewer)
    alias = aliases.in_club(viewer, club) if viewer and viewer.is_guest else ""
    form = CodeForm(posted(request), initial={"code": request.GET.get("code", ""), "name": alias})
    form.fields["code"].required = not (club.open or role in IN_CLUB)
    if form.is_valid():
        with form.showing_refusal(invalid="name", name_taken="name"):
            return let_in(request, club, form)
    feed = request.build_absolute_uri(reverse("club_calendar", args=[club.slug]))
    return form_page(
        request,
        "clubs/page.html",
        form,
        club=club,
        role=role,
        alias=alias,
        is_member=role in IN_CLUB,
        is_organiser=role == Role.ORGANISER,
        organisers=[organiser.player.name for organiser in club.organisers],
        member_count=club.members.count(),
        invitation=request.build_absolute_uri(club.invitation) if role == Role.ORGANISER else None,
        feed=feed,
        subscription=f"webcal://{feed.partition('://')[2]}",
        daily_scores=daily.today(club, viewer),
        **_evenings(club, viewer),
        **_seasons(club, viewer, every="seasons" in request.GET),
    )


@with_form
@of_club
def leave(request: HttpRequest, club: Club) -> HttpResponse:
    if request.method == "POST" and (player := identity.viewer(request)):
        members.leave(club.slug, player)
        messages.success(request, _("You have left the club."))
    return redirect(club)


@require_safe
@of_club
def past_tournaments(request: HttpRequest, club: Club) -> HttpResponse:
    over = club.tournaments.filter(state=State.OVER).select_related("creator")
    ids = paging.duel_ids(over, "ended_at", "pk", request.GET.get("after", ""), listing.PAGE)
    found = over.in_bulk(ids.items)
    rows = listing.rows([found[pk] for pk in ids.items], identity.viewer(request))
    return render(request, "clubs/past.html", {"club": club, "rows": rows, "next": ids.next})


@require_safe
@of_club
def calendar_feed(request: HttpRequest, club: Club) -> HttpResponse:
    return calendar.response(request, club)


def let_in(request: HttpRequest, club: Club, form: CodeForm) -> HttpResponse:
    address = rates.address(request)
    code, alias = form.cleaned_data["code"], form.cleaned_data["name"]
    if identity.viewer(request) is None:
        # A visitor who cannot join is told so without becoming a guest.
        members.check_may_join(club, None, code, address)
        if alias:
            aliases.check_free(aliases.clean(alias), None, *aliases.neighbours_in_club(club))
    members.join(club.slug, identity.player_or_new_guest(request), code, address, alias)
    if "rename" not in request.POST:
        messages.success(request, _("Welcome to the club."))
    return redirect(club)


def _evenings(club: Club, viewer: Player | None) -> dict[str, Any]:
    tournaments = club.tournaments.select_related("creator")
    coming = tournaments.filter(state__in=UNFINISHED)
    coming = coming.order_by("state", F("starts_at").asc(nulls_last=True))
    recent = tournaments.filter(state=State.OVER).order_by("-ended_at")
    return {
        "coming": listing.rows(list(coming[: listing.PAGE]), viewer),
        "recent": listing.rows(list(recent[:RECENT]), viewer),
        "plans": [(plan, dates.promised(plan, DATES_SHOWN)) for plan in club.plans.all()],
    }


def _seasons(club: Club, viewer: Player | None, *, every: bool) -> dict[str, Any]:
    season = ladder.current_season(club)
    rungs = ladder.of(club, season)
    mine = [rung for rung in rungs[TOP_OF_LADDER:] if viewer and rung.player_id == viewer.pk]
    others = [one for one in club.seasons.all() if one != season]
    shown = others if every else others[:SEASONS_SHOWN]
    champions = ladder.champions(club, shown)
    return {
        "season": season,
        "rungs": rungs[:TOP_OF_LADDER] + mine,
        "seasons": [(one, champions.get(one.pk, [])) for one in shown],
        "has_older_seasons": shown != others,
    }
