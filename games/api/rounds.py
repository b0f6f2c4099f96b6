"""/rounds: what the daily deal and the tournaments share."""

from typing import Annotated

from django.http import HttpRequest
from pydantic import Field
from typing_extensions import TypedDict

from games.api.base import anyone
from games.api.lists import Page, page
from games.api.routes import Router
from games.rounds import standings

router = Router(tags=["rounds"], auth=anyone)


class Standing(TypedDict):
    rank: Annotated[int | None, Field(description="Null for a bot")]
    player: str
    score: int
    duel: str


@router.get("/rounds/{round_id}/standings")
def round_standings(request: HttpRequest, round_id: str, after: str = "") -> Page[Standing]:
    """Ended runs with a card placed, best first. A tournament's are sealed until revealed."""
    round_ = standings.find(round_id)
    rows, following = standings.page(round_, standings.scores_of(round_), after)
    items: list[Standing] = [
        {"rank": row.rank, "player": row.player.name, "score": row.score, "duel": row.duel}
        for row in rows
    ]
    return page(request, items, following)
