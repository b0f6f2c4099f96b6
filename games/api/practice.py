"""Practice keeps no rows: a seed and a list of cells are the whole state."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_noop as _
from ninja import Router
from pydantic import Field

from games import rates, rules
from games.api import schemas
from games.api.base import Body, answer, answers, anyone
from games.live import house
from games.refusals import Refusal
from games.rules.cards import is_seed
from games.visibility import practice_as_seen

router = Router(tags=["practice"], auth=anyone)


class Position(Body):
    seed: str | None = Field(default=None, description="64 hexadecimal digits; else a fresh deal")
    cells: list[str] = []


def _replay(seed: str | None, cells: list[str]) -> rules.Run:
    if seed is None or not is_seed(seed):
        raise Refusal("invalid", _("A seed is 64 lower-case hexadecimal digits."))
    try:
        return rules.Run(tuple(rules.deal(seed))).play(cells)
    except rules.CellTaken:
        raise Refusal("cell_taken") from None
    except rules.PileEmpty:
        raise Refusal("run_over") from None
    except rules.NoSuchCell:
        raise Refusal("invalid", _("cell is one of a1 to e5.")) from None


@router.post("/practice", response=answers(schemas.Practice))
def practice(request: HttpRequest, body: Position = Position()) -> HttpResponse:  # noqa: B008
    """The run after placing on these cells."""
    seed = rules.new_seed() if body.seed is None else body.seed
    return answer({"seed": seed, **practice_as_seen(_replay(seed, body.cells))})


@router.post("/practice/hint", response=answers(schemas.Hint))
def hint(request: HttpRequest, body: Position) -> HttpResponse:
    """The house's cell for the face-up card. It takes a seed, so it is no use in a live duel."""
    run = _replay(body.seed, body.cells)
    if run.card is None:
        raise Refusal("run_over")
    rates.spend("hints", rates.address(request))
    values = house.hint(run)
    best = max(values, key=values.__getitem__)
    losses = {cell: round(values[best] - value, 1) for cell, value in values.items()}
    return answer({"cell": best, "losses": losses})
