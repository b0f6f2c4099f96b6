"""The network that says how many more points a grid will earn.

It adds one row of weights for each feature, passes the sums through two rectified layers, and
takes the mean over the grid's eight symmetries. Each number of cards placed has its own upper
layers, because a plan that is sound with 17 cards left is worthless with 16.
"""

from functools import cache
from pathlib import Path

import numpy as np

from games.house import features
from games.house.features import BASE, DIGITS, IN_STAR, SPREADS, STAR_LINES, THROUGH
from games.house.hands import CLASSES, FIRST, GROWN, OUTS, Floats, Ints
from games.house.positions import EMPTY, Grids, Positions, suited
from games.rules import CELLS, LINES, PILE_SIZE
from games.rules.cards import RANKS, SUITS

WEIGHTS = Path(__file__).with_name("weights")
# The network counts in hundreds of points.
UNIT = 100

_LINE_STARTS = CLASSES * np.arange(len(LINES), dtype=np.int32)[:, None]
_STAR_THROUGH = THROUGH[:, STAR_LINES]


def _line_features(grids: Grids, hands: Ints, one_suit: Ints) -> Ints:
    """[grid, line, view]"""
    outs = np.einsum("glvr,gr->glv", OUTS[hands], grids.unseen_ranks)
    return np.asarray(_LINE_STARTS + FIRST[hands, one_suit] + outs)


def _star_counts(grids: Grids) -> Ints:
    """[grid, rank, line of the star]"""
    holds = grids.cards[:, None] // len(SUITS) == np.arange(len(RANKS))[:, None]
    return np.asarray(holds.astype(np.float32) @ _STAR_THROUGH.astype(np.float32), np.int32)


def _rank_features(counts: Ints, unseen: Ints) -> Ints:
    return np.asarray(features.RANK + unseen * SPREADS + np.minimum(counts, BASE - 1) @ DIGITS)


def _spare_feature(grids: Grids) -> Ints:
    return np.asarray(features.SPARE + PILE_SIZE - grids.turned + (grids.cards != EMPTY) @ IN_STAR)


class Network:
    def __init__(self, path: Path) -> None:
        with np.load(path, allow_pickle=False) as file:
            rows, self.mix, self.shift, self.out, self.skip, self.bias = (
                file[name].astype(np.float32)
                for name in ("rows", "mix", "shift", "out", "skip", "bias")
            )
        if len(rows) != features.COUNT:
            raise ValueError(f"{path.name} was trained on other features: train it again")
        # Each feature's rows for all eight symmetries, side by side.
        self.rows: Floats = rows[features.TURNED].reshape(features.COUNT, -1)

    def value(self, grids: Grids) -> Floats:
        """[grid]: the points still to come, before the next card is turned."""
        return self._upper_layers(self._sums(grids), grids.turned)

    def values_after(self, positions: Positions) -> Floats:
        """[position, cell]: the value of the grid that the move leaves, or 0 on a filled cell."""
        grids = positions.grids
        values = np.zeros(grids.cards.shape, np.float32)
        if grids.turned == PILE_SIZE:
            return values
        empty, clears = grids.cards == EMPTY, grids.ready @ THROUGH.T > 0
        which, cells = np.nonzero(empty & clears)
        if len(which):
            values[which, cells] = self.value(positions.place(which, cells))
        which, cells = np.nonzero(empty & ~clears)
        if len(which):
            sums = self._sums_after_quiet_moves(positions)[which, cells]
            values[which, cells] = self._upper_layers(sums, grids.turned)
        return values

    def _sums(self, grids: Grids) -> Floats:
        lines = _line_features(grids, grids.hands, suited(grids.suits)).reshape(len(grids), -1)
        ranks = _rank_features(_star_counts(grids), grids.unseen_ranks)
        listed = np.column_stack([lines, ranks, _spare_feature(grids)])
        sums: Floats = self.rows[listed.T].sum(axis=0)
        filled = (grids.cards != EMPTY).astype(np.float32)
        sums += filled @ self.rows[features.FILLED : features.PLACED]
        sums += self.rows[features.PLACED + grids.turned]
        return sums

    def _sums_after_quiet_moves(self, positions: Positions) -> Floats:
        """[position, cell, unit], where the move clears nothing and so changes few features."""
        grids, rank = positions.grids, positions.rank
        each = np.arange(len(grids))
        before = _line_features(grids, grids.hands, suited(grids.suits))
        after = _line_features(grids, GROWN[grids.hands, rank[:, None]], positions.suited)
        counts, unseen = _star_counts(grids)[each, rank], grids.unseen_ranks[each, rank]
        ranks = _rank_features(counts[:, None] + _KINDS, unseen[:, None])
        spare = _spare_feature(grids)[:, None] + _KINDS.max(axis=1)

        lines = self.rows[after[..., 0]] + self.rows[after[..., 1]]
        lines -= self.rows[before[..., 0]]
        lines -= self.rows[before[..., 1]]
        kinds = self.rows[ranks] + self.rows[spare]
        # The first kind is a cell outside the star, which leaves both features as they were.
        kinds += (self._sums(grids) - kinds[:, 0])[:, None]
        sums: Floats = _PARTS @ np.concatenate([lines, kinds], axis=1)
        sums += self.rows[features.FILLED : features.PLACED]
        return sums

    def _upper_layers(self, sums: Floats, placed: int) -> Floats:
        first = np.maximum(sums, 0, out=sums).reshape(-1, self.mix.shape[1])
        second = first @ self.mix[placed]
        second += self.shift[placed]
        np.maximum(second, 0, out=second)
        each = (first @ self.skip[placed] + second @ self.out[placed]).reshape(len(sums), -1)
        return np.asarray(UNIT * (each.mean(axis=1) + self.bias[placed]))


# Cells are of six kinds, by the lines of the star that run through them.
_KINDS, _KIND_OF = np.unique(_STAR_THROUGH, axis=0, return_inverse=True)
# [cell, line or kind]: the changes that make up a move there.
_PARTS = np.hstack([THROUGH, np.eye(len(_KINDS))[_KIND_OF.reshape(len(CELLS))]]).astype(np.float32)


def weights_file(level: int, folder: Path = WEIGHTS) -> Path:
    return folder / f"level{level}.npz"


@cache
def network_of(level: int) -> Network:
    return Network(weights_file(level))
