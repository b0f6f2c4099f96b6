"""The caller's inbox."""

from datetime import datetime
from typing import Annotated

from django.http import HttpRequest
from pydantic import Field
from typing_extensions import TypedDict

from games.api.base import Body, me, signed_in
from games.api.lists import Page, page
from games.api.routes import Router
from games.models import NoticeKind
from lobby.common.shapes import Done
from lobby.inbox import notices, wording

router = Router(tags=["lobby"], auth=signed_in)

NoticeId = Annotated[int, Field(ge=0, lt=2**63)]


class Notice(TypedDict):
    id: int
    kind: NoticeKind
    duel: Annotated[str | None, Field(description="Null for a notice about a tournament")]
    read: bool
    about: Annotated[str | None, Field(description="The other player")]
    subject: Annotated[str | None, Field(description="The tournament's name")]
    link: Annotated[str, Field(description="The path of the page that it leads to")]
    text: Annotated[str, Field(description="The notice in the reader's language")]
    created_at: datetime


class Span(Body):
    up_to: NoticeId | None = Field(default=None, description="The id of the newest one to mark")
    down_to: NoticeId | None = Field(default=None, description="The id of the oldest one to mark")


@router.get("/inbox", operation_id="lobby_api_tables_read_inbox")
def read_inbox(request: HttpRequest, after: str = "") -> Page[Notice]:
    """Notices, newest first. Reading them here does not mark them as read."""
    found = notices.page(me(request), after)
    return page(request, [_notice(item) for item in found.items], found.next)


@router.post("/inbox/read", operation_id="lobby_api_tables_mark_read")
def mark_read(request: HttpRequest, body: Span = Span()) -> Done:  # noqa: B008
    """Mark notices as read. With no body, it marks them all."""
    notices.mark_read(me(request).pk, body.up_to, body.down_to)
    return {}


def _notice(item: notices.Item) -> Notice:
    return {
        "id": item.id,
        "kind": NoticeKind(item.kind),
        "duel": item.duel_id,
        "read": item.read,
        "about": item.about.name if item.about else None,
        "subject": item.subject or None,
        "link": item.link,
        "text": wording.sentence(item),
        "created_at": item.created_at,
    }
