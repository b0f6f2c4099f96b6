"""The house's advice on a position of a known deal."""

from games import rules
from games.coach import shapes
from games.core import rates
from games.core.refusals import Refusal
from games.jobs import adviser


def hint(run: rules.Run, asker: str) -> shapes.Hint:
    if run.card is None:
        raise Refusal("run_over")
    rates.spend("hints", asker)
    values = adviser.ask(asker, "review:cell_values", run.board, run.card, run.cards[: run.placed])
    best = max(values, key=values.__getitem__)
    losses = {cell: round(values[best] - value, 1) for cell, value in values.items()}
    return {"cell": best, "losses": losses}
