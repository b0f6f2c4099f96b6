"""Judging a run's moves in the process that gives hints, without holding them up."""

from typing import Any

from games import rules
from games.thinker import adviser

MOVES_A_TURN = 10


def in_turns(run: rules.Run) -> list[Any]:
    """What `games.house.review.review_run` gives for the whole run."""
    cells, judged = [move.cell for move in run.placements], []
    for first in range(0, len(cells), MOVES_A_TURN):
        until = first + MOVES_A_TURN
        judged += adviser.ask("review:review_run", run.cards, cells[:until], first)
    return judged
