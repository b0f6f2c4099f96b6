"""What the cards gave a run.

A card's luck is what the position is worth with it, less the mean of that over every card that
could have come. So its mean is 0 for anyone who did not know the card, and so is that of any
share of it that was fixed before the card was turned.
"""

import json

import numpy as np
from numpy.typing import NDArray

from games.house.fair_play import STAKES
from games.house.features import IN_STAR
from games.house.levels import STRONGEST
from games.house.network import WEIGHTS, network_of
from games.house.positions import EMPTY, Grids, position
from games.house.search import Outlook, outlook
from games.rules import CELLS, PILE_SIZE, Run
from games.rules.cards import PACK

Numbers = NDArray[np.float64]

# [way to value a position, trait]. `python -m tools.luck fit` writes it.
SHARES_FILE = WEIGHTS / "shares.json"
SHARES = np.array(json.loads(SHARES_FILE.read_text(encoding="ascii")))
# Skill is read from the mean loss of the moves so far, which starts as if from two middling ones.
_FIRST_LOSSES = (5.0, 5.0)
_WORST_LOSS = 60
_LOSS_SCALE = 15


def surprises(ahead: Outlook) -> Numbers:
    """[card, way]: how much better than the mean it is, to the end of the run and at once."""
    worth = np.column_stack([ahead.values.max(axis=1), ahead.points.max(axis=1)]).astype(float)
    return np.asarray(worth - np.average(worth, axis=0, weights=ahead.chance))


def bets(ahead: Outlook) -> Numbers:
    """[card, stake]: what a bet of 1 on a lucky card returns. Its mean over the cards is 1."""
    returns = np.exp(np.outer(surprises(ahead)[:, 0], STAKES))
    return np.asarray(returns / np.average(returns, axis=0, weights=ahead.chance))


def traits(grids: Grids, losses: list[float]) -> Numbers:
    """What the shares depend on. None of it depends on the card that is about to be turned."""
    counted = np.minimum([*_FIRST_LOSSES, *losses], _WORST_LOSS)
    skill = np.exp(-counted.mean() / _LOSS_SCALE)
    star = (grids.cards[0] != EMPTY) @ IN_STAR / (IN_STAR.sum() - 1)
    return np.array([1, skill, star, skill**2, skill * star, star**2, grids.turned / PILE_SIZE])


class Weighing:
    """Each card of a run but the first, which says next to nothing, as it is turned."""

    def __init__(self, run: Run, turned: int, outlooks: dict[int, Outlook]) -> None:
        """`outlooks` holds those already worked out, by the number of the card to come."""
        self.terms = np.zeros((turned, *SHARES.shape))  # [card, way, trait]
        self.bets = np.ones((turned, len(STAKES)))  # [card, stake]
        losses: list[float] = []
        for n in range(1, turned):
            grids = _left_by(run, n - 1)
            ahead = outlooks.get(n) or outlook(network_of(STRONGEST.number), grids)
            came = ahead.card.tolist().index(PACK.index(run.cards[n]))
            self.terms[n] = np.outer(surprises(ahead)[came], traits(grids, losses))
            self.bets[n] = bets(ahead)[came]
            if n < run.placed:
                values = ahead.values[came]
                losses.append(values.max() - values[CELLS.index(run.placements[n].cell)])

    @property
    def luck(self) -> Numbers:
        """[card]"""
        return np.asarray((self.terms * SHARES).sum(axis=(1, 2)))


def _left_by(run: Run, n: int) -> Grids:
    here = position(run.until(n).board, run.cards[n], run.cards[:n])
    return here.place(np.array([0]), np.array([CELLS.index(run.placements[n].cell)]))
