"""The form of a weekly tournament, and its dates."""

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.models import Player
from lobby.clubs import dates, planning
from lobby.clubs.forms import PlanForm
from lobby.clubs.models import Club
from lobby.clubs.pages.base import for_organisers, usual_zone
from lobby.common.pages import form_page, posted
from lobby.tournaments.models import State


@for_organisers
def edit(
    request: HttpRequest, club: Club, organiser: Player, plan_id: int | None = None
) -> HttpResponse:
    if plan_id is not None and "skip" in request.POST and "sure" not in request.POST:
        date = planning.coming_date(planning.find(club, plan_id), request.POST["skip"])
        opened = date.tournament
        if opened and opened.state == State.UPCOMING and (players := opened.field.count()):
            context = {"club": club, "date": date, "players": players}
            return render(request, "clubs/skip.html", context)
    if plan_id is not None and _pressed(request, club, organiser, plan_id):
        return redirect(club) if "delete" in request.POST else redirect(request.path)
    plan = None if plan_id is None else planning.find(club, plan_id)
    form = PlanForm(posted(request), initial=model_to_dict(plan) if plan else usual_zone(club))
    if form.is_valid():
        with form.showing_refusal():
            planning.save(club.slug, organiser, plan_id, **form.cleaned_data)
            return redirect(club)
    coming = dates.coming(plan) if plan else []
    return form_page(request, "clubs/plan.html", form, club=club, plan=plan, dates=coming)


def _pressed(request: HttpRequest, club: Club, organiser: Player, plan_id: int) -> bool:
    """Whether the post came from a button outside the form, which is then obeyed."""
    if "delete" in request.POST:
        planning.stop(club.slug, organiser, plan_id)
        messages.success(request, _("That weekly tournament has been stopped."))
    elif "skip" in request.POST:
        planning.skip(club.slug, organiser, plan_id, request.POST["skip"])
        messages.success(request, _("That date is skipped."))
    elif "restore" in request.POST:
        planning.restore(club.slug, organiser, plan_id, request.POST["restore"])
        messages.success(request, _("That date is back in the calendar."))
    else:
        return False
    return True
