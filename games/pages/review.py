"""The summary of a duel's review, which the replay loads once the review is there."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.coach import reviews
from games.coach.advice import advice, retry_of
from games.core import names, rates
from games.duels import snapshot
from games.players import identity


@require_safe
@never_cache
def summary(request: HttpRequest, duel_id: str) -> HttpResponse:
    duel = snapshot.load(duel_id)
    if (review := reviews.review(duel, rates.address(request))) is None:
        return HttpResponse(status=202)
    viewer = identity.viewer(request)
    mine = duel.seat_of(viewer.pk if viewer else None)
    runs = [
        {
            "seat": seat.number,
            "name": names.shown(seat.name),
            "is_mine": seat is mine,
            "advice": advice(seat.run, reviewed["moves"], retry_of(duel.id, seat.number)),
        }
        for seat, reviewed in zip(duel.seats, review["runs"], strict=True)
        if reviewed["moves"]
    ]
    runs.sort(key=lambda run: not run["is_mine"])
    context = {"runs": runs, "dragon_score": review["house_score"]}
    return render(request, "coach/_review_summary.html", context)
