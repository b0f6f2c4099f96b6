"""Days in a row with at least one card placed."""

from datetime import date

from django.db.models import QuerySet

from games.core.compiled import compiled
from games.models import Player, Result, Run
from lobby.daily.days import ONE_DAY


def streak(player: Player | None, today: date) -> int:
    """It stands until a whole day is missed, so today may still be to play."""
    if player is None:
        return 0
    played = {*_days_ended(player.pk), *_days_in_play(player.pk)}
    day, count = today if today in played else today - ONE_DAY, 0
    while day in played:
        day, count = day - ONE_DAY, count + 1
    return count


@compiled
def _days_ended(player_id: int) -> "QuerySet[Result, date]":
    return Result.objects.filter(player=player_id).values_list("round__day__date", flat=True)


@compiled
def _days_in_play(player_id: int) -> "QuerySet[Run, date]":
    in_play = Run.objects.filter(player=player_id, decided_at=None, placed__gt=0)
    return in_play.values_list("duel__round__day__date", flat=True)
