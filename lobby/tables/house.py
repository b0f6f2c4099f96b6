"""The computer's five seats in the lobby."""

from typing import NamedTuple

from games.house.levels import LEVELS, Level
from games.models import Player
from lobby.profiles.progress import Standing

_EMBLEMS = ("Tc", "Jd", "Qs", "Kh", "As")


class Seat(NamedTuple):
    level: Level
    emblem: str
    beaten: bool
    suggested: bool


def seats(viewer: Player | None, standing: Standing | None) -> list[Seat]:
    """The suggestion is above every level beaten, and no weaker than the viewer plays."""
    beaten = _beaten(viewer) if viewer else set()
    plays_like = standing.level.number if standing and standing.level else 1
    suggested = max(max(beaten, default=0) + 1, plays_like) if standing else None
    return [
        Seat(level, emblem, level.number in beaten, level.number == suggested)
        for level, emblem in zip(LEVELS.values(), _EMBLEMS, strict=True)
    ]


def _beaten(player: Player) -> set[int]:
    """Only the strongest is kept on the player, who may have skipped some below it."""
    if player.house_beaten <= 1:
        return {player.house_beaten} - {0}
    wins = player.runs.filter(result=1, duel__house__isnull=False)
    levels = wins.values_list("duel__house", flat=True).distinct()
    return {player.house_beaten, *filter(None, levels)}
