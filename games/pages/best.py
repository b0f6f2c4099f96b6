"""Whether a run was its player's best when it ended. Only that player is told."""

from typing import NamedTuple

from django.db.models import Subquery

from games.duels.snapshot import Seat
from games.models import Run, RunState


class Best(NamedTuple):
    # The best score before this run, which is 0 for the first run that scores.
    previous: int


def personal_best(seat: Seat) -> Best | None:
    if seat.state != RunState.DONE or not seat.run.score:
        return None
    ended_at = Subquery(Run.objects.filter(pk=seat.run_id).values("ended_at"))
    earlier = Run.objects.filter(player=seat.player_id, ended_at__lt=ended_at)
    previous = earlier.order_by("-score").values_list("score", flat=True).first() or 0
    return Best(previous) if seat.run.score > previous else None
