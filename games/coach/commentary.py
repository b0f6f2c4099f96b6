"""Putting words to the house's numbers. They are never stored, so every old review gets them."""

from collections.abc import Sequence
from typing import Any, cast

from games import rules
from games.coach import shapes
from games.coach.reasons import explain

# A smaller loss is not called a mistake: played out, it costs a weaker player next to nothing.
COSTLY = 20
SHOWN = 3


def explained(run: rules.Run, judged: Sequence[dict[str, Any]]) -> list[shapes.ReviewedMove]:
    """What `games.house.review.review_run` gave, with a reason for each costly move."""
    return [cast(shapes.ReviewedMove, move | {"why": _why(run, move)}) for move in judged]


def _why(run: rules.Run, move: dict[str, Any]) -> shapes.Why | None:
    if move["loss"] < COSTLY:
        return None
    n = move["n"]
    return explain(run.until(n).board, run.cards[n], run.cards[:n], move["best"], move["cell"])


def costliest(moves: Sequence[shapes.ReviewedMove]) -> list[shapes.ReviewedMove]:
    costly = [move for move in moves if move["why"]]
    return sorted(costly, key=lambda move: -move["loss"])[:SHOWN]
