"""Blocking and reporting."""

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from games import players
from games.api.base import Body, answer, answers, me, signed_in
from lobby import manners
from lobby.api.shapes import Done, Named, Page, named, page
from lobby.models import Reason

router = Router(tags=["manners"], auth=signed_in)


class NewReport(Body):
    player: str | None = Field(default=None, description="A report names a player, a duel or both")
    duel: str | None = None
    reason: Reason = Field(strict=False)
    details: str = ""


@router.post("/players/{name}/block", response=answers(Done))
def block(request: HttpRequest, name: str) -> HttpResponse:
    """Block a player. No invitation and no Play now pairing, either way."""
    manners.block(me(request), players.find(name))
    return answer({})


@router.post("/players/{name}/unblock", response=answers(Done))
def unblock(request: HttpRequest, name: str) -> HttpResponse:
    """Unblock a player."""
    manners.unblock(me(request), players.find(name))
    return answer({})


@router.get("/me/blocked", response=answers(Page[Named]))
def blocked(request: HttpRequest) -> HttpResponse:
    """The players whom the caller has blocked."""
    return page(request, [named(player) for player in manners.blocked_by(me(request))])


@router.post("/reports", response=answers(Done, 201))
def report(request: HttpRequest, body: NewReport) -> HttpResponse:
    """Report a player or a duel to the moderators."""
    subject = manners.subject(body.player or "", body.duel or "")
    manners.report(me(request), *subject, body.reason, body.details)
    return answer({}, 201)
