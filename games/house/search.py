"""Expectimax: the best cell for each card that could come, weighed by its chance."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.house.hands import Floats
from games.house.network import Network
from games.house.positions import Positions, turn_next
from games.rules import CELLS

# Positions weighed in one go: enough to spread numpy's overhead, few enough to stay in cache.
_BATCH = 96


class Ply(NamedTuple):
    """The cells worth a closer look: at most `width`, within `margin` points of the best."""

    width: int = len(CELLS)
    margin: float = math.inf


def glance(network: Network, positions: Positions) -> Floats:
    """[position, cell]: points now plus the network's value after; minus infinity if filled."""
    batches = (positions[start : start + _BATCH] for start in range(0, len(positions.card), _BATCH))
    return np.concatenate([batch.points() + network.values_after(batch) for batch in batches])


def look_ahead(network: Network, positions: Positions, plies: Sequence[Ply]) -> Floats:
    """Like `glance`, but the cells that the first ply picks are judged a card later, and so on."""
    values = glance(network, positions)
    if not plies:
        return values
    order = np.argsort(-values, axis=1, kind="stable")[:, : plies[0].width]
    ranked = np.take_along_axis(values, order, axis=1)
    which, place = np.nonzero(ranked > ranked[:, :1] - plies[0].margin)
    cells = order[which, place]
    following, move, chance = turn_next(positions.place(which, cells))
    replies = look_ahead(network, following, plies[1:]).max(axis=1)
    values[which, cells] = positions.points()[which, cells] + np.bincount(move, chance * replies)
    return values


def plies_for(cards_to_come: int) -> list[Ply]:
    """How hard to think. The last card needs no network, so the end is cheap to search."""
    return {0: [], 1: [Ply()], 2: [Ply(6, 60), Ply(3, 30)]}.get(cards_to_come, [Ply(margin=30)])
