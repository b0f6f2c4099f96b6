"""Blocking and reporting."""

from django.http import HttpRequest
from pydantic import Field

from games import players
from games.api.base import Body, me, signed_in
from games.api.lists import Page, page
from games.api.routes import Created, Router
from lobby.common.shapes import Done, Named, named
from lobby.models import Reason
from lobby.moderation import manners, subjects

router = Router(tags=["manners"], auth=signed_in)


class NewReport(Body):
    player: str | None = Field(
        default=None, description="A report names at least one of these four"
    )
    duel: str | None = Field(default=None, description="With no player, it names the opponent")
    tournament: str | None = Field(default=None, description="Its id")
    club: str | None = Field(default=None, description="Its slug")
    reason: Reason = Field(strict=False)
    details: str = ""


@router.post("/players/{name}/block", operation_id="lobby_api_manners_block")
def block(request: HttpRequest, name: str) -> Done:
    """Block a player. No invitation and no Play now pairing, either way."""
    manners.block(me(request), players.find(name))
    return {}


@router.post("/players/{name}/unblock", operation_id="lobby_api_manners_unblock")
def unblock(request: HttpRequest, name: str) -> Done:
    """Unblock a player."""
    manners.unblock(me(request), players.find(name))
    return {}


@router.get("/me/blocked", operation_id="lobby_api_manners_blocked")
def blocked(request: HttpRequest) -> Page[Named]:
    """The players whom the caller has blocked."""
    return page(request, [named(player) for player in me(request).blocked_players])


@router.post("/reports", operation_id="lobby_api_manners_report")
def report(request: HttpRequest, body: NewReport) -> Created[Done]:
    """Report a player, a duel, a tournament or a club to the moderators."""
    player, duel_id, thing = subjects.named_in(body.model_dump())
    manners.report(me(request), player, duel_id, body.reason, body.details, thing)
    return {}
