"""The evidence as pictures, in a box of 100 by 100 that the page stretches."""

import math
from collections import Counter
from typing import NamedTuple

from games.house.fair_play import SETS_ASIDE
from lobby.fair_play.evidence import Weighed
from lobby.models import Case

# The scale is logarithmic, with a line at each hundredfold: so two are the thresholds.
SCALE = (100 * SETS_ASIDE, SETS_ASIDE, SETS_ASIDE // 100, 100, 1)


class Band(NamedTuple):
    low: int
    high: int
    players: int
    is_theirs: bool


def odds_line(runs: list[Weighed]) -> str:
    heights = (math.log(min(max(run.odds, 1), SCALE[0]), SCALE[0]) for run in runs)
    points = (f"{100 * n / len(runs):.1f},{100 - 100 * up:.1f}" for n, up in enumerate(heights, 1))
    return " ".join(["0,100", *points])


def agreement_bands(theirs: float | None) -> list[Band]:
    """How the site's players agree with the house, by tenths."""
    shares = Case.objects.exclude(agreement=None).values_list("agreement", flat=True)
    counts = Counter(map(_tenth, shares))
    return [
        Band(10 * tenth, 10 * tenth + 10, players, tenth == _tenth(theirs))
        for tenth, players in sorted((tenth, n) for tenth, n in counts.items() if tenth is not None)
    ]


def _tenth(share: float | None) -> int | None:
    return None if share is None else min(int(10 * share), 9)
