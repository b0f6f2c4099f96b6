"""A moderator's home, a player's case, and the page on which that player reads their own."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from django.views.decorators.http import require_POST

from games import players
from games.core.refusals import Refusal
from games.models import Player
from games.players import identity
from lobby.common.forms import Form
from lobby.common.pages import View, for_players, form_page, posted
from lobby.fair_play import cases, charts, evidence, health, waiting
from lobby.models import ActKind, Case, Report
from lobby.moderation import telling
from lobby.moderation.forms import Details
from lobby.moderation.manners import LONGEST_DETAILS

ACTS: dict[str, Callable[[Player, Player, str], object]] = {
    "note": cases.note,
    "warn": cases.warn,
    "confirm": cases.confirm,
    "clear": cases.clear,
}


class MessageForm(Form):
    text = Details(
        label=gettext_lazy("Your message"),
        required=False,
        max_length=LONGEST_DETAILS,
        widget=forms.Textarea({"rows": 4}),
    )


def for_moderators(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, player: Player, **route: Any) -> HttpResponse:
        if not player.is_staff:
            raise Refusal("forbidden")
        return view(request, player, **route)

    return for_players(guarded)


@for_moderators
def home(request: HttpRequest, moderator: Player) -> HttpResponse:
    context = {
        "matters": waiting.matters(moderator),
        "aside": Player.objects.filter(set_aside__in=[True], is_active=True)[: waiting.MOST],
        "days": health.days(),
        "newcomers": health.newcomers(),
        "backs_itself_up": connection.vendor == "sqlite",
        "last_backup": health.last_backup(),
        "troubles": health.troubles(),
    }
    return render(request, "fair_play/home.html", context)


@require_POST
@for_moderators
def close_report(request: HttpRequest, moderator: Player) -> HttpResponse:
    number = request.POST.get("report", "")
    if not (number.isdecimal() and len(number) < 10):
        raise Refusal("invalid")
    telling.close(Report.objects.filter(pk=int(number)).exclude(player=moderator), upheld=False)
    return redirect("moderation")


@for_moderators
def case(request: HttpRequest, moderator: Player, name: str) -> HttpResponse:
    player, form = _judged_by(moderator, name), MessageForm(posted(request))
    if form.is_valid() and (act := ACTS.get(request.POST.get("act", ""))):
        with form.showing_refusal("text"):
            act(player, moderator, form.cleaned_data["text"])
            messages.success(request, _("Done, and kept in this player’s record."))
            return redirect("case", player.name)
    kept = cases.of(player)
    choices, met = evidence.choices(player, kept.since), evidence.opponents(player, kept.since)
    reports = Report.objects.filter(player=player).select_related("reporter").order_by("-pk")
    return form_page(
        request,
        "fair_play/case.html",
        form,
        **_foresight(kept),
        choices=choices,
        bands=charts.agreement_bands(choices.agreement),
        opponents=met,
        latest=evidence.runs_against_people(player, kept.since),
        reports=reports[: waiting.MOST],
        acts=player.acts.select_related("moderator").order_by("-pk"),
    )


@for_moderators
def case_runs(request: HttpRequest, moderator: Player, name: str) -> HttpResponse:
    return _runs_file(_judged_by(moderator, name))


def own_case(request: HttpRequest) -> HttpResponse:
    """Everyone reads the rules here. Only someone who is set aside sees evidence."""
    player, form = identity.viewer(request), MessageForm(posted(request))
    if player is None:
        return render(request, "fair_play/own.html")
    if form.is_valid():
        with form.showing_refusal("text"):
            cases.appeal(player, form.cleaned_data["text"])
            return redirect("fair_play")
    acts = player.acts.exclude(kind=ActKind.NOTE).order_by("-pk")
    if not player.set_aside:
        acts = acts.filter(kind__in=(ActKind.WARNING, ActKind.REFUND))
    shown = _foresight(cases.of(player)) if player.set_aside else {}
    return form_page(request, "fair_play/own.html", form, acts=acts, **shown)


@for_players
def own_runs(request: HttpRequest, player: Player) -> HttpResponse:
    return _runs_file(player)


def _judged_by(moderator: Player, name: str) -> Player:
    if (player := players.find(name)) == moderator:
        raise Refusal("forbidden", gettext_noop("Another moderator must look at your own case."))
    return player


def _foresight(case: Case) -> dict[str, Any]:
    runs = evidence.weighed_runs(case.player, case.since)
    # Beyond the chart's top, more digits say nothing more.
    odds = min(max([1.0, *(run.odds for run in runs)]), charts.SCALE[0])
    return {
        "player": case.player,
        "case": case,
        "runs": runs,
        "odds": odds,
        "line": charts.odds_line(runs),
        "scale": charts.SCALE,
    }


def _runs_file(player: Player) -> HttpResponse:
    """As `solitaire-poker judge` reads it."""
    runs = evidence.weighed_runs(player, cases.of(player).since)
    lines = (json.dumps({"seed": run.seed, "cells": run.cells}) + "\n" for run in runs)
    headers = {"Content-Disposition": 'attachment; filename="runs.jsonl"'}
    return HttpResponse(lines, content_type="application/jsonl", headers=headers)
