"""A player's own runs. Sealed ones count too, so nobody else may be shown any of this."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Max, QuerySet, Sum

from games.house.levels import LEVELS, Level
from games.models import Player, Run
from lobby.common import listing, paging
from lobby.common.listing import Side
from lobby.common.paging import Page

FORM_RUNS = 20
BEST_RUNS = 5
PAGE = 20


class Score(NamedTuple):
    points: int
    ended_at: datetime


class Standing(NamedTuple):
    """Where a form stands among the levels' mean scores."""

    form: int

    @property
    def level(self) -> Level | None:
        """The strongest that it reaches."""
        return max((level for level in LEVELS.values() if level.mean <= self.form), default=None)

    @property
    def next(self) -> Level | None:
        return min((level for level in LEVELS.values() if level.mean > self.form), default=None)

    @property
    def gap(self) -> int:
        return self.next.mean - self.form if self.next else 0

    @property
    def percent_to_next(self) -> int:
        start = self.level.mean if self.level else 0
        return 100 * (self.form - start) // (self.next.mean - start) if self.next else 100


class Multiplier(NamedTuple):
    times: int
    made: int
    a_run: float


class Summary(NamedTuple):
    runs: int
    best: int | None
    multipliers: list[Multiplier]


def summary(player: Player) -> Summary:
    found = _ended_runs(player).aggregate(
        runs=Count("pk"),
        best=Max("score"),
        x2=Sum("doubles"),
        x3=Sum("triples"),
        x4=Sum("quadruples"),
    )
    runs = found["runs"]
    made = {times: found[f"x{times}"] for times in (2, 3, 4) if runs}
    return Summary(runs, found["best"], [Multiplier(x, n, n / runs) for x, n in made.items()])


def last_scores(player: Player, count: int) -> list[Score]:
    """Oldest first."""
    newest = _ended_runs(player).order_by("-ended_at", "-duel_id")
    found = newest.values_list("score", "ended_at")[:count]
    return [Score(points, ended_at) for points, ended_at in reversed(found) if ended_at]


def form(player: Player) -> int | None:
    newest = _ended_runs(player.pk).order_by("-ended_at", "-duel_id")
    recent = newest.values_list("score", "ended_at")[:FORM_RUNS]
    scores = [Score(score, ended_at) for score, ended_at in recent if ended_at]
    return form_after(scores) if scores else None


def standing(player: Player) -> Standing | None:
    points = form(player)
    return None if points is None else Standing(points)


def form_after(scores: list[Score]) -> int:
    """The mean of the last 20."""
    last = scores[-FORM_RUNS:]
    return round(sum(score.points for score in last) / len(last))


def level_for(player: Player) -> Level:
    """The level that makes an even match."""
    return Standing(form(player) or 0).level or LEVELS[1]


def runs(player: Player, after: str = "") -> Page[Side]:
    """Newest first."""
    page = paging.duel_ids(_ended_runs(player), "ended_at", "duel_id", after, PAGE)
    return Page(_sides(player, page.items), page.next)


def best_runs(player: Player) -> list[Side]:
    best = _ended_runs(player).order_by("-score", "ended_at").values_list("duel_id", flat=True)
    return _sides(player, list(best[:BEST_RUNS]))


def _ended_runs(player: Player | int) -> QuerySet[Run]:
    return Run.objects.filter(player=player, ended_at__isnull=False, placed__gt=0)


def _sides(player: Player, duel_ids: list[str]) -> list[Side]:
    return [duel.side_of(player) for duel in listing.load(duel_ids, player.pk)]
