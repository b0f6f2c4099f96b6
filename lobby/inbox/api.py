"""The caller's inbox."""

from datetime import datetime
from typing import Annotated

from django.http import HttpRequest
from pydantic import Field
from typing_extensions import TypedDict

from games.api.base import me, signed_in
from games.api.lists import Page, page
from games.api.routes import Router
from games.models import NoticeKind
from lobby.common.shapes import Done
from lobby.inbox import notices

router = Router(tags=["lobby"], auth=signed_in)


class Notice(TypedDict):
    kind: NoticeKind
    duel: str
    read: bool
    about: Annotated[str | None, Field(description="The other player")]
    created_at: datetime


@router.get("/inbox")
def read_inbox(request: HttpRequest, after: str = "") -> Page[Notice]:
    """Notices, newest first. Reading them here does not mark them as read."""
    found = notices.page(me(request), after)
    return page(request, [_notice(item) for item in found.items], found.next)


@router.post("/inbox/read")
def mark_read(request: HttpRequest) -> Done:
    """Mark every notice as read."""
    notices.mark_read(me(request).pk)
    return {}


def _notice(item: notices.Item) -> Notice:
    return {
        "kind": NoticeKind(item.kind),
        "duel": item.side.duel.id,
        "read": item.read,
        "about": item.about.name if item.about else None,
        "created_at": item.created_at,
    }
