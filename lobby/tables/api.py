"""Finding a duel: the lobby's lists, and Play now."""

from typing import Annotated

from django.http import HttpRequest
from pydantic import Field
from typing_extensions import TypedDict

from games.api.base import anyone, me, signed_in
from games.api.duels import shown
from games.api.lists import Page, page
from games.api.routes import Router
from games.duels import shapes
from lobby.common.listing import DuelRow
from lobby.common.shapes import ListedDuel, listed
from lobby.tables import lists
from lobby.tables.quick import play_now

router = Router(tags=["lobby"], auth=anyone)

PAGE = 50


class OpenTable(TypedDict):
    id: str
    opener: str
    rating: int
    provisional: bool
    max_rating: int | None
    invited: str | None
    rated: bool
    friend: bool
    begun: Annotated[bool, Field(description="Whether the opener has begun their run")]


def _table(table: DuelRow) -> OpenTable:
    strength = table.opener.strength
    return {
        "id": table.id,
        "opener": table.opener.name,
        "rating": strength.shown,
        "provisional": strength.provisional,
        "max_rating": table.max_rating,
        "invited": table.invited.name if table.invited else None,
        "rated": table.rated,
        "friend": table.friend,
        "begun": table.begun,
    }


@router.get("/tables", operation_id="lobby_api_tables_open_tables")
def open_tables(request: HttpRequest, after: str = "") -> Page[OpenTable]:
    """Tables with an empty seat, newest first."""
    tables = lists.open_tables(after, PAGE)
    return page(request, [_table(table) for table in tables.items], tables.next)


@router.get("/playing", operation_id="lobby_api_tables_being_played")
def being_played(request: HttpRequest) -> Page[ListedDuel]:
    """Up to 50 duels being played, those that can be watched first."""
    return page(request, [listed(duel) for duel in lists.being_played(PAGE)])


@router.get("/results", operation_id="lobby_api_tables_results")
def results(request: HttpRequest) -> Page[ListedDuel]:
    """Up to 50 recent results, newest first."""
    return page(request, [listed(duel) for duel in lists.results(PAGE)])


@router.post("/duels/quick", auth=signed_in, operation_id="lobby_api_tables_quick")
def quick(request: HttpRequest) -> shapes.Duel:
    """Play now: take the nearest open table, a rated one first, or open one."""
    return shown(request, play_now(me(request)))
