"""Two runs of one deal side by side: `?against=<another entry's id>`, or `?against=dragon`."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from games import rules
from games.coach import second_look
from games.core import rates
from games.core.refusals import Refusal
from games.duels import shapes, snapshot
from games.duels.snapshot import Snapshot
from games.duels.visibility import Sight, duel_as_seen, move_shape, sight_of
from games.house.levels import STRONGEST
from games.models import Kind
from games.pages import summary
from games.players import identity
from games.players.registry import house_name


def page(request: HttpRequest, loaded: Snapshot, context: dict[str, Any]) -> HttpResponse:
    asked, viewer = request.GET["against"], identity.viewer(request)
    viewer_id = viewer.pk if viewer else None
    first = context["mine"] or context["opener"]
    try:
        if asked == "dragon":
            played = second_look.dragon_run(loaded, viewer_id, rates.address(request))
            second, is_mine = _dragon(first, played) if played else None, False
        else:
            other = duel_as_seen(_same_deal(loaded, asked, viewer_id), viewer_id)
            second, is_mine = other["runs"][0], other["my_seat"] is not None
    except Refusal as refusal:
        if refusal.retry_after:
            raise
        messages.info(request, _("Only two runs of one revealed deal can be seen side by side."))
        return redirect("table", loaded.id)
    # The page waits for Dragon's run by asking for itself.
    if "HX-Request" in request.headers:
        return HttpResponseClientRefresh() if second else HttpResponse(status=204)
    context |= {"view": "compared", "second": second}
    if second:
        my_seat = 0 if context["mine"] else 1 if is_mine else None
        pair = _paired(context["duel"], first, second, my_seat)
        context |= {
            "duel": pair,
            "replayed": pair["runs"],
            "has_moves": bool(first["moves"] or second["moves"]),
            "title": summary.versus(first, second),
            "address": f"{context['address']}?{urlencode({'against': asked})}",
        }
    return render(request, "table/page.html", context)


def _same_deal(duel: Snapshot, other_id: str, viewer_id: int | None) -> Snapshot:
    other = snapshot.load(other_id)
    is_seen = all(sight_of(one, one.seats[0], viewer_id) is Sight.ALL for one in (duel, other))
    is_open = duel.revealed or duel.shared
    if not (duel.round and duel.round == other.round and is_open and is_seen and other.is_over):
        raise Refusal("sealed")
    return other


def _dragon(beside: shapes.Run, run: rules.Run) -> shapes.Run:
    return {
        **beside,
        "player": house_name(STRONGEST),
        "kind": Kind.HOUSE,
        "state": "done",
        "placed": run.placed,
        "score": run.score,
        "board": run.board,
        "moves": [move_shape(move) for move in run.placements],
    }


def _paired(
    duel: shapes.Duel, first: shapes.Run, second: shapes.Run, my_seat: int | None
) -> shapes.Duel:
    """The two runs in the shape of a duel, which is what the replay shows."""
    lead = (first["score"] or 0) - (second["score"] or 0)
    return {
        **duel,
        "my_seat": my_seat,
        "winner_seat": int(lead < 0) if lead else None,
        "house": STRONGEST.number if second["kind"] == Kind.HOUSE else None,
        "runs": [
            {**run, "seat": seat, "rating_before": None, "rating_change": None, "phrase": None}
            for seat, run in enumerate((first, second))
        ],
    }
