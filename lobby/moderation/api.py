"""Blocking and reporting."""

from django.http import HttpRequest
from pydantic import Field

from games import players
from games.api.base import Body, me, signed_in
from games.api.lists import Page, page
from games.api.routes import Created, Router
from lobby.common.shapes import Done, Named, named
from lobby.models import Reason
from lobby.moderation import manners

router = Router(tags=["manners"], auth=signed_in)


class NewReport(Body):
    player: str | None = Field(default=None, description="A report names a player, a duel or both")
    duel: str | None = None
    reason: Reason = Field(strict=False)
    details: str = ""


@router.post("/players/{name}/block")
def block(request: HttpRequest, name: str) -> Done:
    """Block a player. No invitation and no Play now pairing, either way."""
    manners.block(me(request), players.find(name))
    return {}


@router.post("/players/{name}/unblock")
def unblock(request: HttpRequest, name: str) -> Done:
    """Unblock a player."""
    manners.unblock(me(request), players.find(name))
    return {}


@router.get("/me/blocked")
def blocked(request: HttpRequest) -> Page[Named]:
    """The players whom the caller has blocked."""
    return page(request, [named(player) for player in manners.blocked_by(me(request))])


@router.post("/reports")
def report(request: HttpRequest, body: NewReport) -> Created[Done]:
    """Report a player or a duel to the moderators."""
    subject = manners.subject(body.player or "", body.duel or "")
    manners.report(me(request), *subject, body.reason, body.details)
    return {}
