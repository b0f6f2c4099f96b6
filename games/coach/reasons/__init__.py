"""Why one cell is better than another, from the rules and from what the player could know."""

from collections.abc import Mapping, Sequence

from games.coach.reasons.finding import find, find_among
from games.coach.reasons.kinds import LESSONS, Kind, Reason
from games.coach.reasons.position import Position
from games.coach.reasons.wording import worded
from games.coach.shapes import Why
from games.rules import CELLS

__all__ = ["LESSONS", "Kind", "Position", "explain", "explain_best"]


def explain(
    board: Mapping[str, str], card: str, seen: Sequence[str], better: str, worse: str | None
) -> Why:
    """Why `card` is better on `better` than on `worse`, or with None than on any other cell.

    `seen` is the cards turned before it. The text is in the reader's language.
    """
    here = Position(board, card, seen)
    if worse is not None:
        return _why(find(here, better, worse), better)
    others = [cell for cell in CELLS if cell not in board and cell != better]
    return explain_best(here, better, others)


def explain_best(here: Position, best: str, worse: Sequence[str]) -> Why:
    """Why `best` is the cell to play. `worse` holds the cells that it beats, the nearest first."""
    return _why(find_among(here, best, worse), best)


def _why(found: Reason | None, better: str) -> Why:
    reason = found or Reason(Kind.PREFERENCE, better, "", (), {})
    return {
        "kind": reason.kind.value,
        "text": worded(reason),
        "lines": [list(line) for line in reason.lines],
        "lesson": LESSONS.get(reason.kind),
    }
