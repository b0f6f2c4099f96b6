"""The house's move. It is told what a person at the table knows, and never the seed or the pile."""

from collections.abc import Mapping, Sequence
from hashlib import shake_128

import numpy as np

from games.house.hands import Floats
from games.house.levels import LEVELS, Level
from games.house.network import network_of
from games.house.positions import position
from games.house.search import Outlook, look_ahead, plies_for
from games.rules import CELLS, PILE_SIZE, Run


def judge(
    level: Level,
    board: Mapping[str, str],
    card: str,
    seen: Sequence[str],
    outlooks: dict[str, Outlook] | None = None,
) -> dict[str, float]:
    """What this level thinks each empty cell is worth, from this move to the end."""
    network, here = network_of(level.number), position(board, card, seen)
    if level.looks_ahead:
        values = look_ahead(network, here, plies_for(PILE_SIZE - len(seen) - 1), outlooks)[0]
    else:
        values = (here.points(level.plan) + level.patience * network.values_after(here))[0]
    values = values + level.blur * _whims(level, [*seen, card])
    # Rounded, so that cells that mirror each other tie.
    return {
        cell: round(float(value), 2)
        for cell, value in zip(CELLS, values, strict=True)
        if cell not in board
    }


def _whims(level: Level, cards: Sequence[str]) -> Floats:
    """[cell]: Gumbel noise, which makes a cell likelier the nearer it is to the best."""
    digest = shake_128(f"{level.number}:{''.join(cards)}".encode()).digest(2 * len(CELLS))
    uniform = (np.frombuffer(digest, "<u2") + 0.5) / 2**16
    return np.asarray(-np.log(-np.log(uniform)), np.float32)


def choose(level: int, board: Mapping[str, str], card: str, seen: Sequence[str]) -> str:
    """The cell for `card`. `seen` is the cards turned before it. Always the same answer."""
    if level not in LEVELS:
        raise ValueError(f"the house has levels {min(LEVELS)} to {max(LEVELS)}")
    values = judge(LEVELS[level], board, card, seen)
    return max(values, key=values.__getitem__)


def play(level: int, cards: Sequence[str]) -> list[str]:
    """The cell for each card in turn."""
    run = Run(tuple(cards))
    for n, card in enumerate(cards):
        run = run.place(choose(level, run.board, card, cards[:n]))
    return [placement.cell for placement in run.placements]
