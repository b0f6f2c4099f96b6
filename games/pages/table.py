"""The table: one address that plays, watches or replays a duel, by who looks and when."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.duels.shapes import Duel
from games.duels.visibility import duel_as_seen
from games.pages import against, debrief, offers, stage, summary
from games.pages.best import personal_best
from games.pages.loading import duel_or_404
from games.players import identity


@require_safe
@never_cache
def table(request: HttpRequest, duel_id: str) -> HttpResponse:
    """The page, or what htmx swaps into it: the `?whole` table, or its small `?parts`."""
    loaded, viewer = duel_or_404(duel_id), identity.viewer(request)
    duel = duel_as_seen(loaded, viewer.pk if viewer else None)
    if "against" in request.GET:
        return against.page(request, loaded, _context(request, duel) | {"shared": loaded.shared})
    view = _view(duel, playback="playback" in request.GET)
    context = _context(request, duel) | offers.context(loaded, duel, viewer)
    context |= {"view": view, "together": loaded.together, "shared": loaded.shared}
    if "parts" in request.GET:
        return render(request, "table/parts.html", context)
    seat = loaded.seat_of(viewer.pk if viewer else None)
    if seat and view != "stage":
        context["best"] = personal_best(seat)
    if seat and view == "debrief":
        context |= debrief.context(loaded, seat) | {"replayed": [context["mine"]]}
    context["has_moves"] = any(run["moves"] for run in context["replayed"])
    template = "table/whole.html" if "whole" in request.GET else "table/page.html"
    return render(request, template, context)


def _view(duel: Duel, *, playback: bool) -> str:
    """A grid to play on or to watch, the debrief of my own run, or the duel's result."""
    runs, seat, over = duel["runs"], duel["my_seat"], duel["state"] == "over"
    if duel["house"]:
        return "result" if over and not (playback and runs[-1]["moves"]) else "stage"
    if seat is None or runs[seat]["state"] != "done":
        return "result" if over else "stage"
    if over:
        return "debrief" if len(runs) == 1 else "result"
    return "stage" if any(run["state"] == "playing" for run in runs) else "debrief"


def _context(request: HttpRequest, duel: Duel) -> dict[str, Any]:
    runs, seat = duel["runs"], duel["my_seat"]
    return {
        **stage.context(duel["seconds"]),
        "duel": duel,
        "opener": runs[0],
        "mine": None if seat is None else runs[seat],
        "opponent": runs[1 - seat] if seat is not None and len(runs) == 2 else None,
        "replayed": runs,
        "title": summary.title(duel),
        "description": summary.description(duel),
        "verdict": summary.verdict(duel),
        "address": request.build_absolute_uri(reverse("table", args=[duel["id"]])),
        "picture": request.build_absolute_uri(static("img/unfurl.png")),
    }
