"""Scores, form and the levels' lines as SVG coordinates, in percent of the chart's box."""

from datetime import datetime
from typing import NamedTuple

from games.house.levels import LEVELS, STRONGEST, Level
from lobby.profiles.progress import FORM_RUNS, Score, form_after

SHOWN = 100
# The form at the first run shown needs the runs before it.
NEEDED = SHOWN + FORM_RUNS - 1
_HEADROOM = 1.08


class Dot(NamedTuple):
    # As text, which a template does not write with the reader's decimal comma.
    x: str
    y: str
    points: int


class Chart(NamedTuple):
    dots: list[Dot]
    form_line: str
    levels: list[tuple[Level, str]]
    since: datetime
    until: datetime


def draw(scores: list[Score]) -> Chart:
    """`scores` are oldest first, and there is at least one."""
    shown = scores[-SHOWN:]
    top = _HEADROOM * max(STRONGEST.mean, *(score.points for score in scores))

    def x(n: int) -> str:
        return f"{100 * (n + 0.5) / len(shown):.1f}"

    def y(points: int) -> str:
        return f"{100 * (1 - points / top):.1f}"

    earlier = len(scores) - len(shown)
    forms = [form_after(scores[: earlier + n + 1]) for n in range(len(shown))]
    return Chart(
        dots=[Dot(x(n), y(score.points), score.points) for n, score in enumerate(shown)],
        form_line=" ".join(f"{x(n)},{y(form)}" for n, form in enumerate(forms)),
        levels=[(level, y(level.mean)) for level in LEVELS.values()],
        since=shown[0].ended_at,
        until=shown[-1].ended_at,
    )
