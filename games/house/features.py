"""What the network is told about a grid, as numbers of rows in its first layer.

The *star* is the four lines through the centre. A grid has one feature for each of:

- a line in each of two views (see `hands`);
- a rank: how many of it each line of the star holds, and how many copies are unseen;
- a filled cell;
- the number of cards placed;
- the cards to spare: those left in the pile, less the empty cells of the star.
"""

import numpy as np

from games.house.hands import CLASSES, COPIES, Ints
from games.rules import CELLS, LINES, PILE_SIZE
from games.rules.grid import INDEX

LINE_CELLS = np.array([[INDEX[cell] for cell in line] for line in LINES], np.int32)
# [cell, line]: whether the line runs through the cell.
THROUGH = np.array([[cell in line for line in LINES] for cell in CELLS], np.int32)
CENTRE = INDEX["c3"]
STAR_LINES = np.flatnonzero(THROUGH[CENTRE]).astype(np.int32)
IN_STAR = THROUGH[:, STAR_LINES].max(axis=1)
STAR_SIZE = int(IN_STAR.sum())

# A rank's count in each line of the star is one digit in this base; four of a kind reads as three.
BASE = 4
DIGITS = BASE ** np.arange(len(STAR_LINES), dtype=np.int32)
SPREADS = BASE ** len(STAR_LINES)

# Where each group of features starts. Lines start at 0.
RANK = len(LINES) * CLASSES
FILLED = RANK + (COPIES + 1) * SPREADS
PLACED = FILLED + len(CELLS)
SPARE = PLACED + PILE_SIZE + 1
COUNT = SPARE + PILE_SIZE + STAR_SIZE + 1


def _turned(cells: Ints) -> Ints:
    """What each feature becomes when cell `i` moves to `cells[i]`."""
    known = [set(line) for line in LINE_CELLS]
    lines = np.array([known.index(set(line)) for line in cells[LINE_CELLS]])
    counts = np.arange(SPREADS)[:, None] // DIGITS % BASE
    spreads = counts @ DIGITS[np.searchsorted(STAR_LINES, lines[STAR_LINES])]
    groups = [
        lines[:, None] * CLASSES + np.arange(CLASSES),
        RANK + np.arange(COPIES + 1)[:, None] * SPREADS + spreads,
        FILLED + cells,
        np.arange(PLACED, COUNT),
    ]
    return np.concatenate([group.ravel() for group in groups]).astype(np.int32)


_SQUARE = np.arange(len(CELLS), dtype=np.int32).reshape(5, 5)
SYMMETRIES = [np.rot90(side, turns).ravel() for side in (_SQUARE, _SQUARE.T) for turns in range(4)]
# [feature, symmetry]
TURNED = np.stack([_turned(cells) for cells in SYMMETRIES], axis=1)
