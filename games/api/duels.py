"""/duels: opening, sitting, playing, and what is kept afterwards."""

import time

from django.http import HttpRequest
from django.utils.translation import gettext_noop as _
from pydantic import Field

from games import duels
from games.api.base import Body, anyone, caller_id, me, signed_in
from games.api.routes import COMPUTING, Computing, Created, Router
from games.coach import reviews
from games.coach.shapes import Debrief, Review
from games.core import rates
from games.core.objects import parse_object
from games.core.refusals import Refusal
from games.duels import shapes, snapshot
from games.duels.phrases import PHRASES
from games.duels.snapshot import Snapshot
from games.duels.visibility import duel_as_seen, record_of
from games.live import referee
from games.rules.record import Record

router = Router(tags=["duels"], auth=signed_in)


class NewDuel(Body):
    max_rating: int | None = None
    invite: str | None = None
    rated: bool | None = Field(default=None, description="By default, true for a registered player")
    friend: bool | None = Field(default=None, description="Play now leaves it alone for 30 minutes")
    house: int | None = Field(default=None, description="A level from 1 to 5, with no other field")


class Invitation(Body):
    name: str


class Phrase(Body):
    phrase: str = Field(examples=list(PHRASES))


class NewMove(Body):
    n: int = Field(ge=0, description="The number of the card, counted from 0")
    cell: str = Field(pattern="^[a-e][1-5]$")


def shown(request: HttpRequest, duel: Snapshot) -> shapes.Duel:
    return duel_as_seen(duel, caller_id(request))


@router.post("/duels")
def open_table(request: HttpRequest, body: NewDuel = NewDuel()) -> Created[shapes.Duel]:  # noqa: B008
    """Open a table, or a duel against the house."""
    if body.house is None:
        duel = duels.open_table(
            me(request),
            max_rating=body.max_rating,
            invite=body.invite,
            rated=body.rated,
            friend=bool(body.friend),
        )
    elif body.rated or body.friend or body.max_rating is not None or body.invite is not None:
        raise Refusal("invalid", _("A duel against the computer takes no other option."))
    else:
        duel = duels.open_house_duel(me(request), body.house)
    return shown(request, duel)


@router.get("/duels/{duel_id}", auth=anyone)
def read_duel(request: HttpRequest, duel_id: str) -> shapes.Duel:
    """The duel, as the caller may see it."""
    return shown(request, snapshot.load(duel_id))


@router.post("/duels/{duel_id}/accept")
def accept(request: HttpRequest, duel_id: str) -> shapes.Duel:
    """Take the empty seat."""
    return shown(request, duels.accept(duel_id, me(request)))


@router.post("/duels/{duel_id}/decline")
def decline(request: HttpRequest, duel_id: str) -> shapes.Duel:
    """Decline an invitation. The table stays open."""
    return shown(request, duels.decline(duel_id, me(request)))


@router.post("/duels/{duel_id}/cancel")
def cancel(request: HttpRequest, duel_id: str) -> shapes.Duel:
    """Cancel a table that nobody has joined or started, or a house duel not yet started."""
    return shown(request, duels.cancel(duel_id, me(request)))


@router.post("/duels/{duel_id}/invite")
def invite(request: HttpRequest, duel_id: str, body: Invitation) -> shapes.Duel:
    """Invite a player to an open table, in place of any other."""
    return shown(request, duels.invite(duel_id, me(request), body.name))


@router.post("/duels/{duel_id}/start")
def start(request: HttpRequest, duel_id: str) -> shapes.Duel:
    """Start the clock and turn the first card. In a called round, come back from away."""
    return shown(request, duels.start(duel_id, me(request)))


@router.post(
    "/duels/{duel_id}/place",
    openapi_extra={
        "requestBody": {
            "required": True,
            "content": {"application/json": {"schema": NewMove.model_json_schema()}},
        }
    },
)
def place(request: HttpRequest, duel_id: str) -> shapes.Placement:
    """Place the face-up card. Sending the same move again changes nothing."""
    # The referee checks the fields, since `not_seated` comes before `invalid`.
    try:
        body = parse_object(request.body)
    except Refusal:
        if snapshot.load(duel_id).seat_of(me(request).pk):
            raise
        raise Refusal("not_seated") from None
    arrived = getattr(request, "scope", {}).get("arrived") or time.time()
    return referee.place_once(duel_id, me(request).pk, body.get("n"), body.get("cell"), arrived)


@router.post("/duels/{duel_id}/finish")
def finish(request: HttpRequest, duel_id: str) -> shapes.Duel:
    """End the run early and keep its points."""
    return shown(request, duels.finish(duel_id, me(request)))


@router.post("/duels/{duel_id}/say")
def say(request: HttpRequest, duel_id: str, body: Phrase) -> shapes.Duel:
    """Say one of the fixed phrases."""
    return shown(request, duels.say(duel_id, me(request), body.phrase))


@router.post("/duels/{duel_id}/rematch")
def rematch(request: HttpRequest, duel_id: str) -> shapes.Duel:
    """Offer a rematch, or accept the one offered. Answers with the new duel."""
    return shown(request, duels.rematch(duel_id, me(request)))


@router.get("/duels/{duel_id}/record", auth=anyone)
def record(request: HttpRequest, duel_id: str) -> Record:
    """What `solitaire-poker verify` checks. Sealed until the deal is revealed."""
    return record_of(snapshot.load(duel_id))


@router.get("/duels/{duel_id}/review", auth=anyone)
def review(request: HttpRequest, duel_id: str) -> Review | Computing:
    """The house's view of each move. Sealed until the deal is revealed; 202 while computed."""
    return reviews.review(snapshot.load(duel_id), rates.address(request)) or COMPUTING


@router.get("/duels/{duel_id}/debrief")
def debrief(request: HttpRequest, duel_id: str) -> Debrief | Computing:
    """The caller's ended run against the five levels. 202 while it is computed."""
    return reviews.debrief(snapshot.load(duel_id), me(request).pk) or COMPUTING
