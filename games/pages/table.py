"""The table: one address that plays, watches or replays a duel, by who looks and when."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.core.pools import Pool, runs_on
from games.core.refusals import Refusal
from games.duels import seating, snapshot
from games.duels.rematch import on_offer
from games.duels.visibility import duel_as_seen
from games.pages import stage, summary
from games.players import identity


@runs_on(Pool.TABLES, methods=("GET",))
@require_safe
@never_cache
def table(request: HttpRequest, duel_id: str) -> HttpResponse:
    """The page, or with `?parts` the pieces of it that its script renews as the duel goes on."""
    try:
        loaded = snapshot.load(duel_id)
    except Refusal as refusal:
        raise Http404 from refusal
    viewer = identity.viewer(request)
    duel = duel_as_seen(loaded, viewer.pk if viewer else None)
    runs, seat = duel["runs"], duel["my_seat"]
    context = {
        **stage.context(duel["seconds"]),
        "duel": duel,
        "opener": runs[0],
        "mine": None if seat is None else runs[seat],
        "opponent": runs[1 - seat] if seat is not None and len(runs) == 2 else None,
        "rematch": None if seat is None else on_offer(loaded),
        "has_moves": any(run["moves"] for run in runs),
        "refusal": seating.why_not_sit(loaded, viewer),
        "is_invited": viewer is not None and viewer.name == duel["invited"],
        "title": summary.title(duel),
        "description": summary.description(duel),
        "verdict": summary.verdict(duel),
        "address": request.build_absolute_uri(request.path),
        "picture": request.build_absolute_uri(static("img/unfurl.png")),
    }
    if "parts" not in request.GET:
        return render(request, "table/page.html", context)
    over = duel["state"] == "over"
    return render(request, "table/finished.html" if over else "table/parts.html", context)
