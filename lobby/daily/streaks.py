"""Days in a row with at least one card placed."""

from datetime import date

from games.models import Player, Result, Run
from lobby.daily.days import ONE_DAY


def streak(player: Player | None, today: date) -> int:
    """It stands until a whole day is missed, so today may still be to play."""
    if player is None:
        return 0
    ended = Result.objects.filter(player=player).values_list("round__day__date", flat=True)
    in_play = Run.objects.filter(player=player, decided_at=None, placed__gt=0)
    played = set(ended.union(in_play.values_list("duel__round__day__date", flat=True)))
    day, count = today if today in played else today - ONE_DAY, 0
    while day in played:
        day, count = day - ONE_DAY, count + 1
    return count
