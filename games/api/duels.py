"""/duels: opening, sitting, playing, and what is kept afterwards."""

import time

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_noop as _
from ninja import Router
from pydantic import Field

from games import duels, house_work, rates, snapshot
from games.api import schemas
from games.api.base import Body, answer, answers, anyone, caller, me, signed_in
from games.live import referee
from games.live.hub import hub
from games.live.sockets import parse_object
from games.phrases import PHRASES
from games.refusals import Refusal
from games.snapshot import Snapshot
from games.visibility import duel_as_seen, record_of

router = Router(tags=["duels"], auth=signed_in)
A_DUEL = answers(schemas.Duel)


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


def shown(request: HttpRequest, duel: Snapshot, status: int = 200) -> HttpResponse:
    viewer = caller(request)
    return answer(duel_as_seen(duel, viewer.pk if viewer else None), status)


@router.post("/duels", response=answers(schemas.Duel, 201))
def open_table(request: HttpRequest, body: NewDuel = NewDuel()) -> HttpResponse:  # noqa: B008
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
        raise Refusal("invalid", _("A duel against the house takes no other option."))
    else:
        duel = duels.open_house_duel(me(request), body.house)
    return shown(request, duel, 201)


@router.get("/duels/{duel_id}", response=A_DUEL, auth=anyone)
def read_duel(request: HttpRequest, duel_id: str) -> HttpResponse:
    """The duel, as the caller may see it."""
    return shown(request, snapshot.load(duel_id))


@router.post("/duels/{duel_id}/accept", response=A_DUEL)
def accept(request: HttpRequest, duel_id: str) -> HttpResponse:
    """Take the empty seat."""
    return shown(request, duels.accept(duel_id, me(request)))


@router.post("/duels/{duel_id}/decline", response=A_DUEL)
def decline(request: HttpRequest, duel_id: str) -> HttpResponse:
    """Decline an invitation. The table stays open."""
    return shown(request, duels.decline(duel_id, me(request)))


@router.post("/duels/{duel_id}/cancel", response=A_DUEL)
def cancel(request: HttpRequest, duel_id: str) -> HttpResponse:
    """Cancel a table that nobody has joined or started."""
    return shown(request, duels.cancel(duel_id, me(request)))


@router.post("/duels/{duel_id}/invite", response=A_DUEL)
def invite(request: HttpRequest, duel_id: str, body: Invitation) -> HttpResponse:
    """Invite a player to an open table, in place of any other."""
    return shown(request, duels.invite(duel_id, me(request), body.name))


@router.post("/duels/{duel_id}/start", response=A_DUEL)
def start(request: HttpRequest, duel_id: str) -> HttpResponse:
    """Start the clock and turn the first card."""
    return shown(request, duels.start(duel_id, me(request)))


@router.post(
    "/duels/{duel_id}/place",
    response=answers(schemas.Placement),
    openapi_extra={
        "requestBody": {
            "required": True,
            "content": {"application/json": {"schema": NewMove.model_json_schema()}},
        }
    },
)
def place(request: HttpRequest, duel_id: str) -> HttpResponse:
    """Place the face-up card. Sending the same move again changes nothing."""
    # The referee checks the fields, since `not_seated` comes before `invalid`.
    try:
        body = parse_object(request.body)
    except Refusal:
        if snapshot.load(duel_id).seat_of(me(request).pk):
            raise
        raise Refusal("not_seated") from None
    arrived = getattr(request, "scope", {}).get("arrived") or time.time()
    move = referee.place_once(duel_id, me(request).pk, body.get("n"), body.get("cell"), arrived)
    return answer(hub.call(move))


@router.post("/duels/{duel_id}/finish", response=A_DUEL)
def finish(request: HttpRequest, duel_id: str) -> HttpResponse:
    """End the run early and keep its points."""
    return shown(request, duels.finish(duel_id, me(request)))


@router.post("/duels/{duel_id}/say", response=A_DUEL)
def say(request: HttpRequest, duel_id: str, body: Phrase) -> HttpResponse:
    """Say one of the fixed phrases."""
    return shown(request, duels.say(duel_id, me(request), body.phrase))


@router.post("/duels/{duel_id}/rematch", response=A_DUEL)
def rematch(request: HttpRequest, duel_id: str) -> HttpResponse:
    """Offer a rematch, or accept the one offered. Answers with the new duel."""
    return shown(request, duels.rematch(duel_id, me(request)))


@router.get("/duels/{duel_id}/record", response=answers(schemas.Record), auth=anyone)
def record(request: HttpRequest, duel_id: str) -> HttpResponse:
    """What `solitaire-poker verify` checks. Sealed until the duel is over."""
    return answer(record_of(snapshot.load(duel_id)).as_json())


@router.get(
    "/duels/{duel_id}/review",
    response=answers(schemas.Review) | {202: schemas.Computing},
    auth=anyone,
)
def review(request: HttpRequest, duel_id: str) -> HttpResponse:
    """The house's view of each move. Sealed until the duel is over; 202 while it is computed."""
    if kept := house_work.review(snapshot.load(duel_id), rates.address(request)):
        return answer(kept)
    response = answer({"state": "computing"}, 202)
    response["Retry-After"] = "1"
    return response
