"""The five house players."""

from typing import NamedTuple


class Level(NamedTuple):
    number: int
    # Part of the account's name, so it never changes.
    name: str
    # The mean score that docs/house.md publishes, rounded.
    mean: int
    # The most lines that it thinks of clearing with one card.
    plan: int = 4
    # What a point is worth to it for each card that it must wait.
    patience: float = 1.0
    # How far it misjudges a cell, in points.
    blur: float = 0.0
    # Whether it weighs every card that could come next.
    looks_ahead: bool = False


LEVELS = {
    level.number: level
    for level in (
        Level(1, "Koala", 150, plan=1, patience=0.6, blur=0.8),
        Level(2, "Panda", 300, plan=2, patience=0.78, blur=3.55),
        Level(3, "Lynx", 500, plan=3, patience=0.82, blur=3.55),
        Level(4, "Jaguar", 750, patience=0.88, blur=3.6),
        Level(5, "Dragon", 1200, looks_ahead=True),
    )
}
STRONGEST = LEVELS[max(LEVELS)]
