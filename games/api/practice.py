"""Practice keeps no rows: a seed and a list of cells are the whole state."""

from django.http import HttpRequest
from django.utils.translation import gettext_noop as _
from pydantic import Field

from games import rules
from games.api.base import Body, anyone
from games.api.routes import Router
from games.coach import hints
from games.coach.shapes import Hint
from games.core import rates
from games.core.pools import Pool, runs_on
from games.core.refusals import Refusal
from games.duels import shapes
from games.duels.visibility import practice_as_seen
from games.rules.cards import is_seed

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


@router.post("/practice")
def practice(request: HttpRequest, body: Position = Position()) -> shapes.Practice:  # noqa: B008
    """The run after placing on these cells."""
    seed = rules.new_seed() if body.seed is None else body.seed
    return practice_as_seen(seed, _replay(seed, body.cells))


@router.post("/practice/hint")
@runs_on(Pool.HINTS)
def hint(request: HttpRequest, body: Position) -> Hint:
    """The house's cell for the face-up card. It takes a seed, so it is no use in a live duel."""
    return hints.hint(_replay(body.seed, body.cells), rates.address(request))
