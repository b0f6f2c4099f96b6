"""Days in a row with at least one card placed."""

from datetime import date

from games.models import Player
from lobby.daily.days import ONE_DAY


def streak(player: Player | None, today: date) -> int:
    """It stands until a whole day is missed, so today may still be to play."""
    if player is None:
        return 0
    ended = player.results.values_list("round__day__date", flat=True)
    in_play = player.unfinished_runs.filter(placed__gt=0)
    played = {*ended, *in_play.values_list("duel__round__day__date", flat=True)}
    day, count = today if today in played else today - ONE_DAY, 0
    while day in played:
        day, count = day - ONE_DAY, count + 1
    return count
