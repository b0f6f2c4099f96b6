"""Whether a run was its player's best when it ended. Only that player is told."""

from typing import NamedTuple

from django.db.models import Max, Subquery

from games.duels.snapshot import Seat
from games.models import Run, RunState


class Best(NamedTuple):
    # The best score before this run, or None if it was the first with a card placed.
    previous: int | None


def personal_best(seat: Seat) -> Best | None:
    if seat.state != RunState.DONE or not seat.run.score:
        return None
    ended_at = Subquery(Run.objects.filter(pk=seat.run_id).values("ended_at"))
    earlier = Run.objects.filter(player=seat.player_id, ended_at__lt=ended_at, placed__gt=0)
    previous = earlier.aggregate(best=Max("score"))["best"]
    return Best(previous) if previous is None or seat.run.score > previous else None
