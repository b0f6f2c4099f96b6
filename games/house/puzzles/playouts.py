"""Paired play-outs: two cells are compared by playing the same shuffled piles after each."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from games.house.hands import Ints
from games.house.levels import STRONGEST
from games.house.network import weights_file
from games.house.train.engine import Learner
from games.rules import CELLS, PILE_SIZE, Run
from games.rules.cards import PACK, PACKS

# Play-outs so far, at each look. A cell that is settled at one look is not played again.
LOOKS = (48, 96, 192, 384, 768)
# A refused cell must lose MARGIN points even after ERRORS standard errors are taken off.
MARGIN = 10
ERRORS = 3
# An accepted cell may lose this much at most.
TOLERANCE = 25


class Player(Learner):
    """The strongest level's network, with no look ahead, in C."""

    def __init__(self) -> None:
        with np.load(weights_file(STRONGEST.number), allow_pickle=False) as file:
            _, width, hidden = file["mix"].shape
            super().__init__(width, hidden, 0, Path(__file__).with_name("playouts.c"))
            self.memory[:] = 0
            self._rows[:] = file["rows"]
            for name, part in self._heads.items():
                values = file[name].reshape(PILE_SIZE, -1)
                part[1:, : values.shape[1]] = values
        self._library.prepare(self.memory.ctypes)

    def play_out(self, run: Run, cell: str, piles: Ints) -> Ints:
        """[pile]: the points from the face-up card to the end, if that card goes on `cell`."""
        cards = np.array([PACK.index(card) for card in run.cards[: run.placed + 1]], np.int32)
        placed = [*(move.cell for move in run.placements), cell]
        cells = np.array([CELLS.index(each) for each in placed], np.int32)
        scores = np.zeros(len(piles), np.int32)
        self._library.play_out(
            self.memory.ctypes,
            *(cards.ctypes, cells.ctypes, len(cards)),
            *(piles.ctypes, len(piles), scores.ctypes),
        )
        return scores


def shuffled_piles(turned: Sequence[str], count: int, random: np.random.Generator) -> Ints:
    """[pile, card]: ways that the run could go on, drawn from the unseen cards."""
    unseen = Counter(PACK * PACKS) - Counter(turned)
    numbers = np.array([PACK.index(card) for card in unseen.elements()], np.int32)
    piles = random.permuted(np.tile(numbers, (count, 1)), axis=1)
    return np.ascontiguousarray(piles[:, : PILE_SIZE - len(turned)])


def confirm(
    player: Player, run: Run, accepted: Sequence[str], refused: Sequence[str], seed: int
) -> dict[str, int] | None:
    """What each refused cell loses to `accepted[0]`, or None if the answer is in doubt.

    Give the most doubtful of `refused` first, and a bad candidate costs little.
    """
    turned = run.cards[: run.placed + 1]
    piles = shuffled_piles(turned, LOOKS[-1], np.random.default_rng(seed))
    scores: dict[str, Ints] = {}

    def played(cell: str, count: int) -> Ints:
        known = scores.get(cell, np.zeros(0, np.int32))
        more = player.play_out(run, cell, piles[len(known) : count])
        scores[cell] = np.concatenate([known, more])
        return scores[cell][:count]

    def settle(cell: str, *, refuse: bool) -> int | None:
        for count in LOOKS:
            gaps = played(accepted[0], count) - played(cell, count)
            mean, error = float(gaps.mean()), float(gaps.std(ddof=1)) / count**0.5
            if refuse and mean - ERRORS * error >= MARGIN and mean > TOLERANCE:
                return round(mean)
            if refuse and mean + error < TOLERANCE:
                return None
            if not refuse and mean + error <= TOLERANCE:
                return 0
        return 0 if not refuse and mean <= TOLERANCE else None

    losses = {}
    for cell in [*refused, *accepted[1:]]:
        loss = settle(cell, refuse=cell in refused)
        if loss is None:
            return None
        losses[cell] = loss
    return {cell: losses[cell] for cell in CELLS if cell in refused}
