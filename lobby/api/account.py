"""The caller's own account. A grave change asks for the password again."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import BaseModel, Field

from games.api.base import Body, answer, answers, me, signed_in
from games.api.players import A_TOKEN, with_new_token
from games.models import Player
from lobby import accounts, export
from lobby.api.shapes import Done, Page, page

router = Router(tags=["account"], auth=signed_in)


class Confirmation(Body):
    password: str = Field(default="", description="The current one. A guest has none")


class NewPassword(Confirmation):
    new_password: str


class NewEmail(Confirmation):
    email: str = Field(description="Empty to remove it")


class NewLabel(Body):
    label: str = ""


class KeptToken(BaseModel):
    id: int
    label: str
    created_at: datetime


def _confirmed(request: HttpRequest, body: Confirmation) -> Player:
    accounts.confirm(request, player := me(request), body.password)
    return player


@router.post("/me/password", response=A_TOKEN)
def change_password(request: HttpRequest, body: NewPassword) -> HttpResponse:
    """Change the password. It ends every session and token, and answers with a new token."""
    accounts.set_password(player := _confirmed(request, body), body.new_password)
    return with_new_token(player)


@router.post("/me/email", response=answers(Done))
def change_email(request: HttpRequest, body: NewEmail) -> HttpResponse:
    """Set the email address. It serves only to reset the password."""
    accounts.set_email(_confirmed(request, body), body.email)
    return answer({})


@router.post("/me/bot", response=answers(Done))
def declare_bot(request: HttpRequest, body: Confirmation) -> HttpResponse:
    """Declare this account a bot. Only a moderator can undo it."""
    accounts.set_bot(_confirmed(request, body), True)
    return answer({})


@router.get("/me/tokens", response=answers(Page[KeptToken]))
def tokens(request: HttpRequest) -> HttpResponse:
    """The caller's tokens, without their secrets."""
    kept = me(request).tokens.order_by("-pk").values("id", "label", "created_at")
    return page(request, [dict(token) for token in kept])


@router.post("/me/tokens", response=A_TOKEN)
def create_token(request: HttpRequest, body: NewLabel = NewLabel()) -> HttpResponse:  # noqa: B008
    """Make another token. It is shown only this once."""
    player = me(request)
    return answer({"name": player.name, "token": accounts.create_token(player, body.label)}, 201)


@router.post("/me/tokens/{token_id}/revoke", response=answers(Done))
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    """Revoke a token, and close the sockets that use it."""
    accounts.revoke_token(me(request), token_id)
    return answer({})


@router.get("/me/data", response=answers(dict[str, Any]))
def download(request: HttpRequest, part: int = 1) -> HttpResponse:
    """All that the site keeps about the caller, 200 duels to a part."""
    return answer(export.data_of(me(request), part))


@router.post("/me/delete", response=answers(Done))
def delete(request: HttpRequest, body: Confirmation = Confirmation()) -> HttpResponse:  # noqa: B008
    """Delete the account for good. Past duels stay, under an anonymous name."""
    accounts.delete(_confirmed(request, body))
    return answer({})
