"""The computer's five seats in the lobby."""

from typing import NamedTuple

from games.house.levels import LEVELS, Level
from games.models import Player

_EMBLEMS = ("Tc", "Jd", "Qs", "Kh", "As")


class Seat(NamedTuple):
    level: Level
    emblem: str
    beaten: bool
    suggested: bool


def seats(viewer: Player | None, *, suggest: bool) -> list[Seat]:
    """The suggestion is the level above the strongest that the viewer has beaten."""
    beaten = _beaten(viewer) if viewer else set()
    suggested = max(beaten, default=0) + 1 if suggest else None
    return [
        Seat(level, emblem, level.number in beaten, level.number == suggested)
        for level, emblem in zip(LEVELS.values(), _EMBLEMS, strict=True)
    ]


def _beaten(player: Player) -> set[int]:
    """Only the strongest is kept on the player, who may have skipped some below it."""
    if player.house_beaten <= 1:
        return {player.house_beaten} - {0}
    wins = player.runs.filter(result=1, duel__house__isnull=False)
    return {player.house_beaten, *wins.values_list("duel__house", flat=True).distinct()}
