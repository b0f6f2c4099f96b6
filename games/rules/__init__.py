"""The rules of Solitaire Poker. Pure and immutable, with no Django; time is an argument."""

from games.rules.cards import PILE_SIZE, commitment, deal, new_seed
from games.rules.errors import CellTaken, IllegalMove, NoSuchCell, PileEmpty
from games.rules.figures import Figure, figure_of
from games.rules.grid import CELLS, LINES, Line
from games.rules.run import GRACE_MS, Placement, Run, score

__all__ = [
    "CELLS",
    "GRACE_MS",
    "LINES",
    "PILE_SIZE",
    "CellTaken",
    "Figure",
    "IllegalMove",
    "Line",
    "NoSuchCell",
    "PileEmpty",
    "Placement",
    "Run",
    "commitment",
    "deal",
    "figure_of",
    "new_seed",
    "score",
]
