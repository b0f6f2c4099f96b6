"""Practice: its page, and the debrief that its script loads when a run ends."""

import re
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.coach import deals, practice
from games.coach.advice import advice
from games.core import rates
from games.core.refusals import Refusal
from games.duels import snapshot
from games.pages import faces, ladder, stage
from games.players import identity
from games.rules import PILE_SIZE
from games.rules.cards import PACKS, RANKS, SUITS, is_seed


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    """`?seed=` plays that deal, and `?duel=&seat=&move=` goes back to a card of that run."""
    asked = request.GET.get("seed", "").strip().lower()
    start: dict[str, Any] = {"seed": asked if is_seed(asked) else None, "duel": None, "cells": []}
    if "duel" in request.GET:
        start = _retry(request)
    day = request.GET.get("day", "")
    is_daily = start["seed"] and re.fullmatch(r"\d{4}-\d\d-\d\d", day, re.ASCII)
    start["rank"] = f"/daily/{day}/rank/" if is_daily else None
    context = {
        **stage.context(settings.RUN_SECONDS),
        "practice": {"start": start, "seconds": settings.RUN_SECONDS},
        "bad_seed": bool(asked) and not is_seed(asked),
        "ranks": [faces.face(rank + SUITS[0]) for rank in RANKS],
        "copies": PACKS * len(SUITS),
    }
    return render(request, "coach/practice.html", context)


def _retry(request: HttpRequest) -> dict[str, Any]:
    viewer_id = _viewer_id(request)
    duel = snapshot.load(request.GET["duel"])
    deal = deals.of_duel(duel, viewer_id)
    seat = duel.seat_of(viewer_id)
    if duel.revealed:
        number = _number(request.GET, "seat")
        seat = next((each for each in duel.seats if each.number == number), seat)
    placed = min(max(_number(request.GET, "move") or 1, 1), PILE_SIZE) - 1
    cells = [move.cell for move in seat.run.placements[:placed]] if seat else []
    return {"seed": deal.seed, "duel": None if deal.seed else duel.id, "cells": cells}


@require_safe
@never_cache
def debrief(request: HttpRequest) -> HttpResponse:
    """For `?seed=` or `?duel=`, with `&cells=c3a1…`, and `&before=` the last try's score."""
    query, viewer_id = request.GET, _viewer_id(request)
    try:
        if "duel" in query:
            deal = deals.of_duel(snapshot.load(query["duel"]), viewer_id)
        else:
            deal = deals.of_seed(query.get("seed"))
        run = deal.play(re.findall("..?", query.get("cells", ""), re.DOTALL))
        judged = practice.debrief(deal, run, rates.address(request))
    except Refusal as refusal:
        return HttpResponse(refusal.message, "text/plain; charset=utf-8", refusal.status)
    context = {
        "par": judged.par,
        "rungs": ladder.rungs(run.score, judged.par),
        "sentence": ladder.sentence(run.score, judged.par),
        "earlier": practice.earlier(deal, run.score, viewer_id, _number(query, "before")),
        "advice": advice(run, judged.moves, lambda n: f"#move-{n + 1}"),
    }
    return render(request, "coach/_practice_debrief.html", context)


def _viewer_id(request: HttpRequest) -> int | None:
    viewer = identity.viewer(request)
    return viewer.pk if viewer else None


def _number(query: QueryDict, name: str) -> int | None:
    text = query.get(name, "")
    return int(text) if re.fullmatch("[0-9]{1,5}", text) else None
