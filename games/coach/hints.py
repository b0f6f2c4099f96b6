"""The house's advice on a position of a known deal."""

from games import rules
from games.coach import shapes
from games.coach.reasons import Position, explain_best
from games.core import rates
from games.core.refusals import Refusal
from games.thinker import adviser

# A cell that loses less is as good as the best, and no reason should speak against it.
NEAR = 5


def hint(run: rules.Run, asker: str) -> shapes.Hint:
    if run.card is None:
        raise Refusal("run_over")
    rates.spend("hints", asker)
    here = Position(run.board, run.card, run.cards[: run.placed])
    values = adviser.ask("review:cell_values", here.board, here.card, here.seen)
    best = max(values, key=values.__getitem__)
    losses = {cell: round(values[best] - value, 1) for cell, value in values.items()}
    worse = sorted((cell for cell in losses if losses[cell] >= NEAR), key=losses.__getitem__)
    return {"cell": best, "losses": losses, "why": explain_best(here, best, worse)}
