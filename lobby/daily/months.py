"""A month of past days, with the viewer's score on each."""

import calendar
import re
from datetime import date
from typing import NamedTuple

from games.models import Player
from lobby.daily import days

_MONTH = re.compile(r"[0-9]{4}-(0[1-9]|1[0-2])")


class Square(NamedTuple):
    date: date
    has_deal: bool
    score: int | None


class Month(NamedTuple):
    first: date
    # From Monday. A square that belongs to another month is None.
    weeks: list[list[Square | None]]
    weekdays: list[date]
    previous: date | None
    next: date | None


def month(asked: str, around: date, today: date, viewer: Player | None) -> Month:
    """`asked` is YYYY-MM. Anything else, or a month with no deal, gives the month of `around`."""
    earliest, first = days.first_date(), around.replace(day=1)
    if _MONTH.fullmatch(asked) and f"{earliest:%Y-%m}" <= asked <= f"{today:%Y-%m}":
        first = date.fromisoformat(f"{asked}-01")
    weeks = calendar.Calendar().monthdatescalendar(first.year, first.month)
    scores: dict[date, int] = {}
    if viewer:
        mine = viewer.results.filter(round__day__date__range=(weeks[0][0], weeks[-1][-1]))
        scores = dict(mine.values_list("round__day__date", "score"))

    def square(day: date) -> Square | None:
        in_month = day.month == first.month
        return Square(day, earliest <= day <= today, scores.get(day)) if in_month else None

    following = (first + 31 * days.ONE_DAY).replace(day=1)
    return Month(
        first,
        [[square(day) for day in week] for week in weeks],
        weeks[0],
        first - days.ONE_DAY if first > earliest else None,
        following if following <= today else None,
    )
