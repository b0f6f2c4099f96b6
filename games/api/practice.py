"""Practice keeps no rows: a deal and a list of cells are the whole state."""

from django.http import HttpRequest
from pydantic import Field

from games import rules
from games.api.base import Body, anyone, caller_id
from games.api.routes import Router
from games.coach import deals, hints
from games.coach.shapes import Hint
from games.core import rates
from games.duels import shapes, snapshot
from games.duels.visibility import practice_as_seen

router = Router(tags=["practice"], auth=anyone)


class Cells(Body):
    cells: list[str] = []


class Position(Cells):
    seed: str | None = Field(default=None, description="64 hexadecimal digits; else a fresh deal")


@router.post("/practice")
def practice(request: HttpRequest, body: Position = Position()) -> shapes.Practice:  # noqa: B008
    """The run after placing on these cells."""
    seed = rules.new_seed() if body.seed is None else body.seed
    return practice_as_seen(seed, deals.of_seed(seed).play(body.cells))


@router.post("/practice/hint")
def hint(request: HttpRequest, body: Position) -> Hint:
    """The house's cell for the face-up card. It takes a seed, so it is no use in a live duel."""
    return hints.hint(deals.of_seed(body.seed).play(body.cells), rates.address(request))


@router.post("/duels/{duel_id}/practice")
def retry(request: HttpRequest, duel_id: str, body: Cells = Cells()) -> shapes.Practice:  # noqa: B008
    """Practice on a duel's deal. Before it is revealed, only for a player who turned every card."""
    deal = deals.of_duel(snapshot.load(duel_id), caller_id(request))
    return practice_as_seen(deal.seed, deal.play(body.cells))


@router.post("/duels/{duel_id}/practice/hint")
def retry_hint(request: HttpRequest, duel_id: str, body: Cells = Cells()) -> Hint:  # noqa: B008
    """A hint on a duel's deal, for whoever may practise it."""
    deal = deals.of_duel(snapshot.load(duel_id), caller_id(request))
    return hints.hint(deal.play(body.cells), rates.address(request))
