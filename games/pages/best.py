"""Whether a run was its player's best when it ended. Only that player is told."""

from typing import NamedTuple

from django.db.models import QuerySet, Subquery

from games.core.compiled import compiled
from games.duels.snapshot import Seat
from games.models import Run, RunState


class Best(NamedTuple):
    # The best score before this run, which is 0 for the first run that scores.
    previous: int


def personal_best(seat: Seat) -> Best | None:
    if seat.state != RunState.DONE or not seat.run.score:
        return None
    [previous] = _best_before(seat.run_id, seat.player_id) or [0]
    return Best(previous) if seat.run.score > previous else None


@compiled
def _best_before(run_id: int, player_id: int) -> "QuerySet[Run, int]":
    ended_at = Subquery(Run.objects.filter(pk=run_id).values("ended_at"))
    earlier = Run.objects.filter(player=player_id, ended_at__lt=ended_at)
    return earlier.order_by("-score").values_list("score", flat=True)[:1]
