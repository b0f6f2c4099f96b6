"""Where a score falls among a day's players and the five levels, as SVG coordinates."""

from collections import Counter
from typing import NamedTuple

from games.coach.shapes import LevelScore
from games.house.levels import LEVELS
from games.rounds.standings import Scores

WIDTH, MARGIN, FLOOR, TALLEST = 360, 24, 78, 52
BARS = 16
# Levels whose scores are close write their names on different lines.
_LINE, _NAME_WIDTH = 13, 66


class Bar(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    mine: bool


class Mark(NamedTuple):
    x: float
    y: float
    name: str
    score: int


class Chart(NamedTuple):
    bars: list[Bar]
    levels: list[Mark]
    mine: Mark
    height: float


def draw(scores: Scores, mine: int, par: list[LevelScore]) -> Chart:
    highest = max(mine, *scores.counts, *(level["score"] for level in par), 0)
    step = (highest // BARS // 10 + 1) * 10
    width = (WIDTH - 2 * MARGIN) / BARS

    def x(score: float) -> float:
        return round(MARGIN + width * score / step, 1)

    counts: Counter[int] = Counter()
    for score, count in scores.counts.items():
        counts[score // step] += count
    bars = []
    for n, count in sorted(counts.items()):
        height = max(3, round(TALLEST * count / max(3, *counts.values()), 1))
        bars.append(Bar(x(n * step) + 1, FLOOR - height, width - 2, height, n == mine // step))
    levels: list[Mark] = []
    for level in sorted(par, key=lambda level: level["score"]):
        at, y = x(level["score"]), FLOOR + _LINE + 6
        while any(other.y == y and at - other.x < _NAME_WIDTH for other in levels):
            y += _LINE
        levels.append(Mark(at, y, LEVELS[level["level"]].name, level["score"]))
    bottom = max((mark.y for mark in levels), default=FLOOR)
    return Chart(bars, levels, Mark(x(mine), 14, "", mine), bottom + 6)
