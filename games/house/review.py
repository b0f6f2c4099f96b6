"""How each move of a run compares with the strongest level's, on what the player could know."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

import numpy as np

from games.house.levels import STRONGEST
from games.house.luck import Weighing
from games.house.player import judge
from games.house.search import Outlook
from games.rules import PILE_SIZE, Run


class Judgement(TypedDict):
    # One verdict for each move.
    moves: list[dict[str, Any]]
    # For each card that was turned.
    luck: list[float]
    # For each of `fair_play.STAKES`, the logarithm of what the bets on the cards returned.
    bets: list[float]


def cell_values(board: Mapping[str, str], card: str, seen: Sequence[str]) -> dict[str, float]:
    """For every empty cell, the points expected from this move to the end, its own included."""
    return judge(STRONGEST, board, card, seen)


def review_run(cards: Sequence[str], cells: Sequence[str], first: int = 0) -> list[dict[str, Any]]:
    """One JSON-ready verdict for each of `cells[first:]`. Raises `IllegalMove` as the rules do."""
    run = Run(tuple(cards)).play(cells)
    return [_verdict(run, n, {}) for n in range(first, run.placed)]


def judge_run(cards: Sequence[str], cells: Sequence[str], turned: int | None = None) -> Judgement:
    """The review and the luck in one pass: the look ahead from a move weighs the next card.

    Placing a card turns the next, unless `turned` says otherwise. That one counts even if it was
    not placed, or a player who gave up at each bad card would seem lucky.
    """
    run, outlooks = Run(tuple(cards)).play(cells), dict[int, Outlook]()
    moves = [_verdict(run, n, outlooks) for n in range(run.placed)]
    weighed = Weighing(run, min(run.placed + 1, PILE_SIZE) if turned is None else turned, outlooks)
    return {
        "moves": moves,
        # Adding 0 turns -0.0 into 0.0, as PostgreSQL would.
        "luck": (weighed.luck.round(1) + 0.0).tolist(),
        "bets": np.log(weighed.bets).sum(axis=0).tolist(),
    }


def _verdict(run: Run, n: int, outlooks: dict[int, Outlook]) -> dict[str, Any]:
    move, before, by_cell = run.placements[n], run.until(n), dict[str, Outlook]()
    values = judge(STRONGEST, before.board, move.card, run.cards[:n], by_cell)
    if move.cell in by_cell:
        outlooks[n + 1] = by_cell[move.cell]
    top = max(values.values())
    losses = {cell: round(top - value, 1) for cell, value in values.items()}
    # Nobody is told to prefer the mirror image of their own move.
    best = move.cell if values[move.cell] == top else max(values, key=values.__getitem__)
    return {
        "n": n,
        "cell": move.cell,
        "best": best,
        "loss": losses[move.cell],
        "expected": round(before.score + top, 1),
        "losses": losses,
    }
