"""Scores, strength and the levels' lines as SVG coordinates, in percent of the chart's box."""

from datetime import datetime
from typing import NamedTuple

from games.house.levels import LEVELS, STRONGEST, Level
from lobby.profiles.progress import FORM_RUNS, Score, strength_after

SHOWN = 100
# The strength at the first run shown needs the runs before it.
NEEDED = SHOWN + FORM_RUNS - 1
_HEADROOM = 1.08


class Dot(NamedTuple):
    # As text, which a template does not write with the reader's decimal comma.
    x: str
    y: str
    points: int


class Chart(NamedTuple):
    dots: list[Dot]
    line: str
    # Around the line, its 95% interval.
    band: str
    levels: list[tuple[Level, str]]
    since: datetime
    until: datetime


def draw(scores: list[Score]) -> Chart:
    """`scores` are oldest first, and there is at least one."""
    shown = scores[-SHOWN:]
    top = _HEADROOM * max(STRONGEST.mean, *(score.points for score in scores))

    def x(n: int) -> str:
        return f"{100 * (n + 0.5) / len(shown):.1f}"

    def y(points: float) -> str:
        return f"{100 * max(0, 1 - points / top):.1f}"

    earlier = len(scores) - len(shown)
    course = list(enumerate(strength_after(scores[: earlier + n + 1]) for n in range(len(shown))))
    edge = [(n, each.high) for n, each in course] + [(n, each.low) for n, each in course[::-1]]
    return Chart(
        dots=[Dot(x(n), y(score.points), score.points) for n, score in enumerate(shown)],
        line=" ".join(f"{x(n)},{y(each.value)}" for n, each in course),
        band=" ".join(f"{x(n)},{y(points)}" for n, points in edge),
        levels=[(level, y(level.mean)) for level in LEVELS.values()],
        since=shown[0].ended_at,
        until=shown[-1].ended_at,
    )
