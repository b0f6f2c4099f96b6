"""A run's verdict and costliest moves, as `coach/_advice.html` shows them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from django.urls import reverse

from games import rules
from games.coach import commentary, shapes
from games.coach.verdicts import verdict


class CostlyMove(NamedTuple):
    move: shapes.ReviewedMove
    # For `{% diagram %}`.
    grid: str
    # The address that goes back to this card, if the deal may be practised.
    retry: str | None


class Advice(NamedTuple):
    verdict: shapes.Verdict
    costliest: list[CostlyMove]


def advice(
    run: rules.Run, moves: Sequence[shapes.ReviewedMove], retry: Callable[[int], str] | None
) -> Advice:
    """`retry` gives the address for a move's `n`."""
    shown = [
        CostlyMove(move, _grid(run, move), retry(move["n"]) if retry else None)
        for move in commentary.costliest(moves)
    ]
    return Advice(verdict(moves), shown)


def retry_of(duel_id: str, seat: int) -> Callable[[int], str]:
    """Addresses that go to practice at a card of this run. They hold no seed."""
    start = f"{reverse('practice')}?{urlencode({'duel': duel_id, 'seat': seat})}"
    return lambda n: f"{start}&move={n + 1}"


def _grid(run: rules.Run, move: shapes.ReviewedMove) -> str:
    lit = {cell for line in move["why"]["lines"] for cell in line} if move["why"] else set()
    shown = run.until(move["n"]).board | {move["best"]: "✓"}
    words = {cell: shown.get(cell, ".") + ("*" if cell in lit else "") for cell in rules.CELLS}
    words[move["cell"]] = f"{run.cards[move['n']]}!"
    return " ".join(words.values())
