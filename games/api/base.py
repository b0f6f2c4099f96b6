"""What every API route shares: who is calling, JSON in and out, and refusals."""

import re
from typing import Any

import orjson
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_noop as _
from ninja.parser import Parser
from ninja.security import HttpBearer
from ninja.utils import check_csrf
from pydantic import BaseModel, ConfigDict

from games.core import rates
from games.core.objects import parse_object
from games.core.refusals import Refusal
from games.models import Player
from games.players import identity, presence

# The escape for NUL, unless its backslash is itself escaped.
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")


class Body(BaseModel):
    """A request body. "1" is not a number and 1 is not true; unknown fields are ignored."""

    model_config = ConfigDict(strict=True)


def answer(data: object, status: int = 200) -> HttpResponse:
    return HttpResponse(orjson.dumps(data), status=status, content_type="application/json")


def refuse(refusal: Refusal) -> HttpResponse:
    response = answer({"code": refusal.code, "message": refusal.message}, refusal.status)
    if refusal.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    if refusal.retry_after:
        response["Retry-After"] = str(refusal.retry_after)
    return response


class ObjectParser(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        if _NUL.search(request.body):
            raise Refusal("invalid", _("A request cannot hold a NUL character."))
        return parse_object(request.body)


def anyone(request: HttpRequest) -> object:
    """The `auth` of a public route. It still refuses a bad token, and a cookie without CSRF."""
    changes = request.method not in ("GET", "HEAD", "OPTIONS")
    player: Player | None
    if (authorization := request.headers.get("Authorization")) is not None:
        player = identity.bearer(authorization)
    elif (player := identity.viewer(request)) and changes and check_csrf(request):
        raise Refusal("forbidden", _("The CSRF token is missing or wrong."))
    if player:
        presence.seen(player)
        if changes:
            rates.spend("changes", player.pk)
    return player or True


class Token(HttpBearer):
    """A player's token. A session cookie with its CSRF token does as well."""

    def __call__(self, request: HttpRequest) -> Player:
        player = anyone(request)
        if not isinstance(player, Player):
            raise Refusal("unauthorized")
        return player

    def authenticate(self, request: HttpRequest, token: str) -> None:
        """Unused: `__call__` reads the header, since it must also refuse other schemes."""


signed_in = Token()


def caller(request: HttpRequest) -> Player | None:
    player = getattr(request, "auth", None)
    return player if isinstance(player, Player) else None


def me(request: HttpRequest) -> Player:
    """The caller of a route whose `auth` is `signed_in`."""
    player = caller(request)
    assert player
    return player


def caller_id(request: HttpRequest) -> int | None:
    player = caller(request)
    return player.pk if player else None
