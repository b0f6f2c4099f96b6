"""A rating chart as SVG coordinates, in a box of 100 by 100 that the page stretches."""

from datetime import datetime
from typing import NamedTuple

from lobby.profiles.standing import RatingPoint

_STEP = 50


class Chart(NamedTuple):
    line: str
    scale: tuple[int, int, int]  # top, middle, bottom
    first: int
    last: int
    since: datetime
    until: datetime


def draw(points: list[RatingPoint]) -> Chart | None:
    if not points:
        return None
    values = [points[0].before, *(point.after for point in points)]
    low = (min(values) - 1) // _STEP * _STEP
    high = (max(values) // _STEP + 1) * _STEP
    line = " ".join(
        f"{100 * n / len(points):.1f},{100 * (high - value) / (high - low):.1f}"
        for n, value in enumerate(values)
    )
    scale = (high, (high + low) // 2, low)
    return Chart(line, scale, values[0], values[-1], points[0].at, points[-1].at)
