"""Routes whose return type is their OpenAPI schema."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import ninja
from django.http import HttpResponse, HttpResponseBase
from typing_extensions import TypedDict

from games.api.base import answer

T = TypeVar("T")

# As a return type, `Created[Duel]` answers 201.
Created = Annotated[T, 201]


class Refused(TypedDict):
    code: str
    message: str


class Computing(TypedDict):
    state: Literal["computing"]


# What a route of the type `Something | Computing` returns for a 202.
COMPUTING: Computing = {"state": "computing"}
# They answer as 400 does. Declaring each one would double the time that loading the routes takes.
OTHER_REFUSALS = (401, 403, 404, 409, 413, 429, 503)


class Router(ninja.Router):
    """mypy checks each answer against its shape, so it is not validated again as it is sent."""

    def add_api_operation(
        self, path: str, methods: list[str], view_func: Callable[..., Any], **options: Any
    ) -> None:
        successes = _successes(view_func.__annotations__["return"])

        @wraps(view_func)
        def view(*args: Any, **route: Any) -> HttpResponseBase:
            return _response(view_func(*args, **route), min(successes))

        options["response"] = {**successes, 400: Refused}
        super().add_api_operation(path, methods, view, **options)


def _successes(shape: Any) -> dict[int, Any]:
    if shape is HttpResponse:
        return {200: str}
    if get_origin(shape) is Annotated:
        return {get_args(shape)[1]: get_args(shape)[0]}
    if Computing in get_args(shape):
        return {200: get_args(shape)[0], 202: Computing}
    return {200: shape}


def _response(result: object, status: int) -> HttpResponseBase:
    if isinstance(result, HttpResponseBase):
        return result
    if result is not COMPUTING:
        return answer(result, status)
    response = answer(result, 202)
    response["Retry-After"] = "1"
    return response
