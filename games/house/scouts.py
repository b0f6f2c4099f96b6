"""Players who know cards that are not turned yet, on which foresight is measured."""

from collections.abc import Sequence

import numpy as np

from games.house.levels import STRONGEST
from games.house.network import network_of
from games.house.positions import Grids, Positions, position
from games.house.search import glance
from games.rules import CELLS, Run
from games.rules.cards import PACK


def knowing_all(cards: Sequence[str], width: int = 32) -> list[str]:
    return _best_line(Run(tuple(cards)), cards, width)


def knowing_next(ahead: int, cards: Sequence[str], width: int = 8) -> list[str]:
    run = Run(tuple(cards))
    for n in range(len(cards)):
        run = run.place(_best_line(run, cards[n : n + 1 + ahead], width)[0])
    return [move.cell for move in run.placements]


def _best_line(run: Run, known: Sequence[str], width: int) -> list[str]:
    """A beam search over the known cards, the first of which is face up."""
    network = network_of(STRONGEST.number)
    here = position(run.board, known[0], run.cards[: run.placed])
    lines: list[list[str]] = [[]]
    earned = np.zeros(1)
    for following in [*known[1:], None]:
        worth = earned[:, None] + glance(network, here)
        # Lines of equal worth mirror each other, so one of them is enough.
        values, first = np.unique(-worth.round(2), return_index=True)
        which, cells = np.divmod(first[np.isfinite(values)][:width], len(CELLS))
        lines = [[*lines[line], CELLS[cell]] for line, cell in zip(which, cells, strict=True)]
        if following:
            earned = earned[which] + here.points()[which, cells]
            after, card = here.place(which, cells), PACK.index(following)
            after.unseen[:, card] -= 1
            grids = Grids(after.cards, after.unseen, after.turned + 1)
            here = Positions(grids, np.full(len(which), card, np.int32))
    return lines[0]
