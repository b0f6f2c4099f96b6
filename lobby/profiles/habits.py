"""A player's costliest fault across their runs. Sealed runs count, so it is for them alone."""

import math
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from games.coach.reasons import LESSONS, Kind
from games.coach.verdicts import FAULT_OF, FAULTS
from games.house.strength import Interval, interval
from games.models import Debrief, Player
from games.rules import PILE_SIZE
from lobby.profiles import progress, score_chart

# A shorter run gives too few chances to go wrong, and would make any habit look rarer.
FEWEST_CARDS = PILE_SIZE // 2


class Habit(NamedTuple):
    text: str
    lesson: str
    # How many times it came in the last `runs`.
    times: int
    runs: int
    # Of its times in 50 cards.
    trend: progress.Trend | None


def costliest(player: Player) -> Habit | None:
    """Of the faults that came twice or more in the last 20 runs, the one that lost the most."""
    judged = Debrief.objects.filter(
        run__player=player, run__placed__gte=FEWEST_CARDS, faults__isnull=False
    )
    newest = judged.order_by("-run__ended_at").values_list("faults", "run__placed", "run__missed")
    runs = [
        (faults or [], own)
        for faults, placed, missed in newest[: score_chart.NEEDED]
        if (own := placed - missed.bit_count()) >= FEWEST_CARDS
    ]
    losses: dict[tuple[Kind, ...], list[float]] = defaultdict(list)
    for faults, __ in runs[: progress.FORM_RUNS]:
        for kind, loss in faults:
            if kind in FAULT_OF:
                losses[FAULT_OF[kind]].append(loss)
    recurring = [kinds for kinds in losses if len(losses[kinds]) > 1]
    if not recurring:
        return None
    worst = max(recurring, key=lambda kinds: sum(losses[kinds]))
    rates = [
        sum(kind in worst for kind, __ in faults) * PILE_SIZE / placed
        for faults, placed in reversed(runs)
    ]
    return Habit(
        text=str(FAULTS[worst]),
        lesson=LESSONS[worst[0]],
        times=len(losses[worst]),
        runs=min(len(runs), progress.FORM_RUNS),
        trend=progress.trend(rates, _rate),
    )


def _rate(rates: Sequence[float]) -> Interval:
    # A count's variance is usually about its mean.
    return interval(rates, math.sqrt(max(1, fmean(rates))))
