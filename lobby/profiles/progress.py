"""A player's own runs. Sealed ones count too, so nobody else may be shown any of this."""

from collections.abc import Callable, Sequence
from datetime import datetime
from statistics import fmean
from typing import NamedTuple

from django.db.models import Count, Max, QuerySet, Sum
from django.db.models.functions import Coalesce

from games.house.levels import LEVELS, Level
from games.house.strength import Interval, nearest_level, strength
from games.models import Outcome, Player, Run
from lobby.common import listing, paging
from lobby.common.listing import Side
from lobby.common.paging import Page

FORM_RUNS = 20
FEWEST_TO_COMPARE = 5
PAGE = 20


class Score(NamedTuple):
    points: int
    # None until the run has been judged.
    luck: float | None
    ended_at: datetime

    @property
    def worth(self) -> float:
        """With no luck yet, the score says the same on average, only less surely."""
        return self.points - (self.luck or 0)


class Standing(NamedTuple):
    """Where a strength stands among the levels' mean scores."""

    strength: Interval

    @property
    def level(self) -> Level:
        return nearest_level(self.strength.value)

    @property
    def next(self) -> Level | None:
        return LEVELS.get(self.level.number + 1)

    @property
    def gap(self) -> float:
        return self.next.mean - self.strength.value if self.next else 0


class Trend(NamedTuple):
    """The last runs against those before them."""

    before: Interval
    lately: Interval
    runs: int

    @property
    def way(self) -> int:
        """1 for a rise and -1 for a fall, if the two intervals do not even touch. Otherwise 0."""
        return self.lately.compare(self.before)


class OwnRun(NamedTuple):
    side: Side
    luck: float | None

    @property
    def shown_luck(self) -> int | None:
        return None if self.luck is None else round(self.luck)


class Multiplier(NamedTuple):
    times: int
    made: int
    a_run: float


class Summary(NamedTuple):
    runs: int
    best: int | None
    multipliers: list[Multiplier]


def summary(player: Player) -> Summary:
    found = ended_runs(player).aggregate(
        runs=Count("pk"),
        best=Max("score"),
        x2=Sum("doubles"),
        x3=Sum("triples"),
        x4=Sum("quadruples"),
    )
    runs = found["runs"]
    made = {times: found[f"x{times}"] for times in (2, 3, 4) if runs}
    return Summary(runs, found["best"], [Multiplier(x, n, n / runs) for x, n in made.items()])


def last_scores(player: Player, count: int = FORM_RUNS) -> list[Score]:
    """Oldest first."""
    newest = ended_runs(player).order_by("-ended_at", "-duel_id")
    found = newest.values_list("score", "luck", "ended_at")[:count]
    return [Score(points, luck, ended_at) for points, luck, ended_at in reversed(found) if ended_at]


def form_after(scores: list[Score]) -> int:
    """The mean of the last 20."""
    return round(fmean(score.points for score in scores[-FORM_RUNS:]))


def strength_after(scores: list[Score]) -> Interval:
    """From the last 20."""
    return strength([score.worth for score in scores[-FORM_RUNS:]])


def standing(player: Player) -> Standing | None:
    scores = last_scores(player)
    return Standing(strength_after(scores)) if scores else None


def level_for(player: Player) -> Level:
    """The level that makes an even match."""
    found = standing(player)
    return found.level if found else LEVELS[1]


def trend(
    values: Sequence[float], measure: Callable[[Sequence[float]], Interval] = strength
) -> Trend | None:
    """`values` has one for each run, oldest first. None if they are too few to compare."""
    lately = min(FORM_RUNS, len(values) // 2)
    if lately < FEWEST_TO_COMPARE:
        return None
    return Trend(measure(values[:-lately]), measure(values[-lately:]), lately)


def runs(player: Player, after: str = "", *, with_forfeits: bool = False) -> Page[OwnRun]:
    """Newest first. `with_forfeits` adds the duels decided with no card of this player's."""
    mine, at = ended_runs(player), Coalesce("ended_at", "decided_at")
    if with_forfeits:
        mine |= Run.objects.filter(player=player, result__isnull=False)
    page = paging.duel_ids(mine.annotate(at=at), "at", "duel_id", after, PAGE)
    luck = dict(ended_runs(player).filter(duel__in=page.items).values_list("duel_id", "luck"))
    duels = listing.load(page.items, player.pk)
    return Page([OwnRun(duel.side_of(player), luck.get(duel.id)) for duel in duels], page.next)


def ended_runs(player: Player) -> QuerySet[Run]:
    ended = Run.objects.filter(player=player, ended_at__isnull=False, placed__gt=0)
    # In a called round, the server places the cards of someone who is absent.
    return ended.exclude(missed__gt=0, duel__outcome=Outcome.VOID)
