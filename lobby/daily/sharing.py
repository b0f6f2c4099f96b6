"""The line that a player shares. It holds no card, so it spoils the deal for nobody."""

from bisect import bisect_left

from django.conf import settings
from django.utils.formats import date_format
from django.utils.translation import ngettext

from games import rules
from lobby.daily.models import Day

CARDS_A_BAR = 5
BARS = "▁▂▃▅▆█"
# The most points for each bar but the tallest.
_STEPS = (0, 30, 80, 200, 400)


def shape(run: rules.Run) -> str:
    """One bar for every five cards, as tall as what they earned."""
    starts = range(0, run.placed, CARDS_A_BAR)
    earned = (sum(m.points for m in run.placements[n : n + CARDS_A_BAR]) for n in starts)
    return "".join(BARS[bisect_left(_STEPS, points)] for points in earned)


def line(day: Day, run: rules.Run, address: str) -> str:
    points = ngettext("%(score)s point", "%(score)s points", run.score) % {"score": run.score}
    when = date_format(day.date, "j F Y")
    return f"{settings.SITE_NAME} · {when} · {points} {shape(run)} {address}"
