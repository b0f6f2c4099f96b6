"""Expectimax: the best cell for each card that could come, weighed by its chance."""

from collections.abc import Sequence

import numpy as np

from games.house.hands import Floats
from games.house.network import Network
from games.house.positions import Positions, turn_next

# Positions weighed in one go: enough to spread numpy's overhead, few enough to stay in cache.
_BATCH = 96


def glance(network: Network, positions: Positions) -> Floats:
    """[position, cell]: points now plus the network's value after; minus infinity if filled."""
    batches = (positions[start : start + _BATCH] for start in range(0, len(positions.card), _BATCH))
    return np.concatenate([batch.points() + network.values_after(batch) for batch in batches])


def look_ahead(network: Network, positions: Positions, widths: Sequence[int]) -> Floats:
    """Like `glance`, but the best `widths[0]` cells are judged a card later, and so on down."""
    values = glance(network, positions)
    if not widths:
        return values
    order = np.argsort(-values, axis=1, kind="stable")[:, : widths[0]]
    which, place = np.nonzero(np.isfinite(np.take_along_axis(values, order, axis=1)))
    cells = order[which, place]
    following, move, chance = turn_next(positions.place(which, cells))
    replies = look_ahead(network, following, widths[1:]).max(axis=1)
    values[which, cells] = positions.points()[which, cells] + np.bincount(move, chance * replies)
    return values
