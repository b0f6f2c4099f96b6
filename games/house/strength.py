"""What runs say of their player. A run's *worth* is its score less its luck. No numpy here."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from games.house.levels import LEVELS, Level

# One run has no spread, so a player is taken to have shown a usual one in two more.
_USUAL_RUNS = 2
# A duel is too close to call within this share of the higher worth, or this many points.
_CLOSE_SHARE = 0.04
_CLOSE_POINTS = 10


class Interval(NamedTuple):
    """A mean, and the bounds that hold the true one 95 times in 100."""

    value: float
    low: float
    high: float

    def compare(self, other: "Interval") -> int:
        """1 if it lies wholly above the other, -1 if wholly below, and otherwise 0."""
        return (self.low > other.high) - (self.high < other.low)


def interval(values: Sequence[float], usual_deviation: float) -> Interval:
    """Student's, for one value or more."""
    mean, freedom = fmean(values), len(values) - 1 + _USUAL_RUNS
    squares = sum((value - mean) ** 2 for value in values) + _USUAL_RUNS * usual_deviation**2
    # Within 1% of Student's quantile, from 2 degrees of freedom on.
    quantile = 1.96 + 2.4 / freedom + 2.2 / freedom**2 + 4.7 / freedom**3
    margin = quantile * math.sqrt(squares / freedom / len(values))
    return Interval(mean, mean - margin, mean + margin)


def strength(worths: Sequence[float]) -> Interval:
    """The mean score to expect, in whole points."""
    usual = min(130, 20 + abs(fmean(worths)) / 5)
    return Interval._make(max(0, round(points)) for points in interval(worths, usual))


def nearest_level(points: float) -> Level:
    return min(LEVELS.values(), key=lambda level: abs(level.mean - points))


def better_of(first: float, second: float) -> int | None:
    """Which of two worths on one deal shows the better play, 0 or 1. None if it is too close."""
    if abs(first - second) <= max(_CLOSE_POINTS, _CLOSE_SHARE * max(first, second)):
        return None
    return int(second > first)
