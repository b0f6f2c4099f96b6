"""The API under /api/v1: its routers, and how its errors become refusals."""

from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext_noop as _
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema

from games.api.base import ObjectParser, anyone, refuse
from games.api.routes import OTHER_REFUSALS
from games.core.refusals import Refusal


class API(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        """Heads each route with its docstring's first sentence, in place of the function's name."""
        schema = super().get_openapi_schema(**options)
        for methods in schema["paths"].values():
            for route in methods.values():
                first, __, rest = route.pop("description", "").partition(". ")
                route.update(summary=first.removesuffix("."), description=rest)
                answers = route["responses"]
                for status in OTHER_REFUSALS:
                    answers[status] = answers[400] | {"description": HTTPStatus(status).phrase}
        return schema


api = API(
    title="Solitaire Poker",
    version="1",
    description=(
        "Send `Authorization: Bearer <token>`; `POST /guests` gives a token at once. "
        'A refusal is `{"code", "message"}`.'
    ),
    auth=anyone,
    parser=ObjectParser(),
    urls_namespace="api",
)
# The lobby comes first, or /duels/{duel_id} would take /duels/quick.
for module in (
    "lobby.tables.api",
    "lobby.inbox.api",
    "lobby.profiles.api",
    "lobby.moderation.api",
    "lobby.accounts.api",
    "lobby.daily.api",
    "lobby.tournaments.api",
    "lobby.clubs.api",
    "lobby.puzzles.api",
    "lobby.push.api",
    "games.api.players",
    "games.api.duels",
    "games.api.rounds",
    "games.api.practice",
):
    api.add_router("", f"{module}.router")


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    first = error.errors[0]
    field = ".".join(str(part) for part in first["loc"] if part not in ("body", "query", "path"))
    if first["type"] == "missing":
        text = _("The field %(field)s is missing.") if field else _("Send a JSON object.")
    else:
        text = _("The field %(field)s has the wrong type or value.")
    return refuse(Refusal("invalid", text, field=field))


@api.exception_handler(HttpError)
def unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    cause = error.__cause__
    return refuse(cause if isinstance(cause, Refusal) else Refusal("invalid"))


@api.exception_handler(Http404)
def not_found(request: HttpRequest, error: Http404) -> HttpResponse:
    return refuse(Refusal("not_found"))


@api.exception_handler(Exception)
def left_to_the_site(request: HttpRequest, error: Exception) -> HttpResponse:
    """Refusals and outages are answered by `guards.Refusals`, as for pages."""
    raise error
