"""A player's own runs. Sealed ones count too, so nobody else may be shown any of this."""

from django.db.models import QuerySet

from games.house.levels import LEVELS, Level
from games.models import Player, Run

FORM_RUNS = 20


def ended_runs(player: Player) -> QuerySet[Run]:
    return player.runs.filter(ended_at__isnull=False, placed__gt=0)


def form(player: Player) -> int | None:
    """The mean of the last 20 scores."""
    last = ended_runs(player).order_by("-ended_at", "-duel_id").values_list("score", flat=True)
    return mean(list(last[:FORM_RUNS]))


def mean(scores: list[int]) -> int | None:
    return round(sum(scores) / len(scores)) if scores else None


def plays_like(form: int | None) -> Level | None:
    """The strongest level whose mean score this form reaches."""
    return max((level for level in LEVELS.values() if level.mean <= (form or 0)), default=None)


def level_for(player: Player) -> Level:
    """The level that makes an even match."""
    return plays_like(form(player)) or LEVELS[1]
