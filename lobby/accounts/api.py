"""The caller's own account. A grave change asks for the password again."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest
from pydantic import Field
from typing_extensions import TypedDict

from games.api.base import Body, me, signed_in
from games.api.lists import Page, page
from games.api.players import NewToken, with_new_token
from games.api.routes import Created, Router
from games.models import Player
from lobby.accounts import changes, confirmation, export
from lobby.common.shapes import Done

router = Router(tags=["account"], auth=signed_in)


class Confirmation(Body):
    password: str = Field(default="", description="The current one. A guest has none")


class NewPassword(Confirmation):
    new_password: str


class NewEmail(Confirmation):
    email: str = Field(description="Empty to remove it")


class NewLabel(Body):
    label: str = ""


class KeptToken(TypedDict):
    id: int
    label: str
    created_at: datetime


def _checked(request: HttpRequest, body: Confirmation) -> Player:
    changes.check_password(request, player := me(request), body.password)
    return player


@router.post("/me/password", operation_id="lobby_api_account_change_password")
def change_password(request: HttpRequest, body: NewPassword) -> Created[NewToken]:
    """Change the password. It ends every session and token, and answers with a new token."""
    changes.set_password(player := _checked(request, body), body.new_password)
    return with_new_token(player)


@router.post("/me/email", operation_id="lobby_api_account_change_email")
def change_email(request: HttpRequest, body: NewEmail) -> Done:
    """Set the email address. It serves once the link that is mailed to it has confirmed it."""
    confirmation.save_email(request, _checked(request, body), body.email)
    return {}


@router.post("/me/bot", operation_id="lobby_api_account_declare_bot")
def declare_bot(request: HttpRequest, body: Confirmation) -> Done:
    """Declare this account a bot. Only a moderator can undo it."""
    changes.set_bot(_checked(request, body), True)
    return {}


@router.get("/me/tokens", operation_id="lobby_api_account_tokens")
def tokens(request: HttpRequest) -> Page[KeptToken]:
    """The caller's tokens, without their secrets."""
    kept = me(request).tokens.order_by("-pk")
    return page(request, [{"id": t.pk, "label": t.label, "created_at": t.created_at} for t in kept])


@router.post("/me/tokens", operation_id="lobby_api_account_create_token")
def create_token(request: HttpRequest, body: NewLabel = NewLabel()) -> Created[NewToken]:  # noqa: B008
    """Make another token. It is shown only this once."""
    player = me(request)
    return {"name": player.name, "token": changes.create_token(request, player, body.label)}


@router.post("/me/tokens/{token_id}/revoke", operation_id="lobby_api_account_revoke_token")
def revoke_token(request: HttpRequest, token_id: int) -> Done:
    """Revoke a token, and close the sockets that use it."""
    changes.revoke_token(me(request), token_id)
    return {}


@router.get("/me/data", operation_id="lobby_api_account_download")
def download(request: HttpRequest, part: int = 1) -> dict[str, Any]:
    """All that the site keeps about the caller, 200 duels to a part."""
    return export.data_of(me(request), part)


@router.post("/me/delete", operation_id="lobby_api_account_delete")
def delete(request: HttpRequest, body: Confirmation = Confirmation()) -> Done:  # noqa: B008
    """Delete the account for good. Past duels stay, under an anonymous name."""
    changes.delete(_checked(request, body))
    return {}
