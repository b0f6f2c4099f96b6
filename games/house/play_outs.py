"""Playing a position to the end, to check what the network says that a move costs."""

from collections.abc import Sequence

import numpy as np

from games.house.hands import Floats
from games.house.levels import Level
from games.house.network import network_of
from games.house.positions import Grids, Positions
from games.rules import CELLS, PILE_SIZE


def play_outs(
    level: Level, start: Positions, cells: Sequence[str], piles: int, chance: np.random.Generator
) -> Floats:
    """[cell, pile]: the points from the move to the end. Every cell gets the same shuffled piles.

    `level` plays the rest, but without looking a card ahead.
    """
    unseen = np.repeat(np.arange(start.grids.unseen.shape[1]), start.grids.unseen[0])
    shuffled = chance.permuted(np.tile(unseen, (piles, 1)), axis=1).astype(np.int32)
    coming = np.tile(shuffled, (len(cells), 1))
    network, each = network_of(level.number), np.arange(len(coming))

    first = np.repeat([CELLS.index(cell) for cell in cells], piles)
    totals = start.points()[0, first]
    grids = start.place(np.zeros_like(first), first)
    for cards in coming.T[: PILE_SIZE - grids.turned]:
        grids.unseen[each, cards] -= 1
        here = Positions(Grids(grids.cards, grids.unseen, grids.turned + 1), cards)
        values = here.points(level.plan) + level.patience * network.values_after(here)
        whims = np.tile(chance.gumbel(size=(piles, len(CELLS))), (len(cells), 1))
        chosen = (values + level.blur * whims).argmax(axis=1)
        totals += here.points()[each, chosen]
        grids = here.place(each, chosen)
    return np.asarray(totals.reshape(len(cells), piles))
