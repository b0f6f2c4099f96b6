"""The puzzles that ship in the package, as `python -m games.house.puzzles` printed them."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from games.rules import PILE_SIZE, Run

FILE = Path(__file__).with_name("puzzles.jsonl")


class Puzzle(NamedTuple):
    # Ratings and attempts are stored under it, so a released puzzle keeps its number.
    id: int
    themes: list[str]
    # Whether taking the most points solves it.
    easy: bool
    # How many of levels 1 to 4 solve it.
    solvers: int
    # The run so far. The last card is the one to place.
    cards: str
    cells: str
    best: list[str]
    # What each refused cell lost in the play-outs, to the first of `best`.
    losses: dict[str, int]

    def run(self) -> Run:
        """The position. The cards to come are blank, since the answer holds for any."""
        cards = [*self.cards.split(), *[""] * PILE_SIZE]
        return Run(tuple(cards[:PILE_SIZE])).play(self.cells.split())


@cache
def collection() -> dict[int, Puzzle]:
    lines = FILE.read_text(encoding="ascii").splitlines()
    return {puzzle.id: puzzle for puzzle in (Puzzle(**json.loads(line)) for line in lines)}
