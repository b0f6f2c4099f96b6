"""How each move of a run compares with the strongest level's, on what the player could know."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.house.levels import STRONGEST
from games.house.player import judge
from games.rules import Run


def cell_values(board: Mapping[str, str], card: str, seen: Sequence[str]) -> dict[str, float]:
    """For every empty cell, the points expected from this move to the end, its own included."""
    return judge(STRONGEST, board, card, seen)


def review_run(cards: Sequence[str], cells: Sequence[str], first: int = 0) -> list[dict[str, Any]]:
    """One JSON-ready verdict for each of `cells[first:]`. Raises `IllegalMove` as the rules do."""
    run = Run(tuple(cards)).play(cells)
    verdicts = []
    for move in run.placements[first:]:
        before = run.until(move.n)
        values = cell_values(before.board, move.card, cards[: move.n])
        top = max(values.values())
        losses = {cell: round(top - value, 1) for cell, value in values.items()}
        # Nobody is told to prefer the mirror image of their own move.
        best = move.cell if values[move.cell] == top else max(values, key=values.__getitem__)
        verdicts.append(
            {
                "n": move.n,
                "cell": move.cell,
                "best": best,
                "loss": losses[move.cell],
                "expected": round(before.score + top, 1),
                "losses": losses,
            }
        )
    return verdicts
