"""Expectimax: the best cell for each card that could come, weighed by its chance."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.house.hands import Floats, Ints
from games.house.network import Network
from games.house.positions import Grids, Picks, Positions, turn_next
from games.rules import CELLS, LINES
from games.rules.cards import RANKS, SUITS

# Positions weighed in one go: enough to spread numpy's overhead, few enough to stay in cache.
_BATCH = 96
_LINE_BITS = 1 << np.arange(len(LINES))


class Ply(NamedTuple):
    """The cells worth a closer look: at most `width`, within `margin` points of the best."""

    width: int = len(CELLS)
    margin: float = math.inf


def glance(network: Network, positions: Positions) -> Floats:
    """[position, cell]: points now plus the network's value after; minus infinity if filled."""
    return _points_and_values(network, positions)[1]


def _points_and_values(network: Network, positions: Positions) -> tuple[Floats, Floats]:
    batches = [positions[start : start + _BATCH] for start in range(0, len(positions.card), _BATCH)]
    points = np.concatenate([batch.points() for batch in batches])
    return points, points + np.concatenate([network.values_after(batch) for batch in batches])


class Outlook(NamedTuple):
    """Every card that could come next on some grids, and what each cell is worth with it."""

    grid: Picks
    card: Ints
    chance: Floats
    points: Floats  # [card, cell]: at once
    values: Floats  # [card, cell]: to the end

    def of(self, grid: int) -> "Outlook":
        mine = self.grid == grid
        return Outlook._make(part[mine] for part in self)


def outlook(network: Network, grids: Grids) -> Outlook:
    following, grid, chance = turn_next(grids)
    # Cards of one rank are worth the same, unless a begun line is all of the suit of one.
    suits = grids.suits[grid] == 1 << following.card[:, None] % len(SUITS)
    kinds = (grid * len(RANKS) + following.rank) << len(LINES) | suits @ _LINE_BITS
    _, first, kind = np.unique(kinds, return_index=True, return_inverse=True)
    points, values = _points_and_values(network, following[first])
    return Outlook(grid, following.card, chance, points[kind], values[kind])


def look_ahead(
    network: Network,
    positions: Positions,
    plies: Sequence[Ply],
    outlooks: dict[str, Outlook] | None = None,
) -> Floats:
    """Like `glance`, but the cells that the first ply picks are judged a card later, and so on.

    For one position, `outlooks` is given what it worked out about the next card after each cell.
    """
    values = glance(network, positions)
    if not plies:
        return values
    order = np.argsort(-values, axis=1, kind="stable")[:, : plies[0].width]
    ranked = np.take_along_axis(values, order, axis=1)
    which, place = np.nonzero(ranked > ranked[:, :1] - plies[0].margin)
    cells = order[which, place]
    after = positions.place(which, cells)
    if plies[1:]:
        following, move, chance = turn_next(after)
        replies = look_ahead(network, following, plies[1:])
    else:
        ahead = outlook(network, after)
        move, chance, replies = ahead.grid, ahead.chance, ahead.values
        if outlooks is not None:
            outlooks |= {CELLS[cell]: ahead.of(n) for n, cell in enumerate(cells)}
    later = np.bincount(move, chance * replies.max(axis=1))
    values[which, cells] = positions.points()[which, cells] + later
    return values


def plies_for(cards_to_come: int) -> list[Ply]:
    """How hard to think. The last card needs no network, so the end is cheap to search."""
    return {0: [], 1: [Ply()], 2: [Ply(6, 60), Ply(3, 30)]}.get(cards_to_come, [Ply(margin=30)])
