"""The shape of every list in the API."""

from typing import Annotated, Generic, TypeVar

from django.http import HttpRequest
from django.utils.http import urlencode
from pydantic import Field
from typing_extensions import TypedDict

T = TypeVar("T")


class Page(TypedDict, Generic[T]):
    items: list[T]
    next: Annotated[str | None, Field(description="The URL of the next page")]


def page(request: HttpRequest, items: list[T], after: str | None = None) -> Page[T]:
    following = after and request.build_absolute_uri(f"?{urlencode({'after': after})}")
    return {"items": items, "next": following}
