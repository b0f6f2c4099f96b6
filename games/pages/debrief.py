"""The debrief of one's own run, which htmx asks for again until it has been computed."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.coach import reviews
from games.core.refusals import Refusal
from games.duels.snapshot import Seat, Snapshot
from games.duels.visibility import duel_as_seen
from games.models import RunState
from games.pages import ladder, luck, polling
from games.pages.loading import duel_or_404
from games.players import identity

# An idle site has answered before the last of these.
QUICK_TRIES = 3
# The status by which htmx stops polling.
STOP = 286


@require_safe
@never_cache
def fragment(request: HttpRequest, duel_id: str) -> HttpResponse:
    """`tries` counts the requests so far, and `ladder` says that the page has the ladder."""
    duel, viewer = duel_or_404(duel_id), identity.viewer(request)
    seat = duel.seat_of(viewer.pk if viewer else None)
    if seat is None or seat.state != RunState.DONE:
        return HttpResponse(status=STOP)
    found = context(duel, seat, polling.after(request)["tries"])
    is_news = "ladder" not in request.GET if found["par"] else found["tries"] == QUICK_TRIES
    found |= {"duel": duel_as_seen(duel, seat.player_id), "ladder_is_news": is_news}
    return render(request, "table/debrief_news.html", found)


def context(duel: Snapshot, seat: Seat, tries: int = 0) -> dict[str, Any]:
    try:
        debrief = reviews.debrief(duel, seat.player_id)
    except Refusal as refusal:
        if not refusal.retry_after:
            raise
        debrief = None
    # The ladder is ready before the moves are.
    par = debrief["par"] if debrief else reviews.par_of(duel.seed)
    return {
        "debrief": debrief,
        "par": par,
        "rungs": ladder.rungs(seat.run.score, par),
        "sentence": par and ladder.sentence(seat.run.score, par),
        "luck_sentence": debrief and luck.sentence(seat.run, debrief["luck"]),
        "marks": luck.marks(seat, debrief["card_luck"]) if debrief else [],
        **polling.at(tries),
        "busy": tries >= QUICK_TRIES,
    }
