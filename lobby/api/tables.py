"""Finding a duel: the lobby's lists, Play now and the inbox."""

from datetime import datetime

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import BaseModel, Field

from games.api.base import answer, answers, anyone, me, signed_in
from games.api.duels import A_DUEL, shown
from games.models import NoticeKind
from games.visibility import Json
from lobby import inbox, lists, people
from lobby.api.shapes import Done, ListedDuel, Named, Page, listed, named, page
from lobby.entries import Entry
from lobby.quick import play_now

router = Router(tags=["lobby"], auth=anyone)

PAGE = 50


class OpenTable(BaseModel):
    id: str
    opener: str
    rating: int
    provisional: bool
    max_rating: int | None
    invited: str | None
    rated: bool
    friend: bool
    begun: bool = Field(description="Whether the opener has begun their run")


class Notice(BaseModel):
    kind: NoticeKind
    duel: str
    read: bool
    about: str | None = Field(description="The other player")
    created_at: datetime


def _table(table: Entry) -> Json:
    strength = table.opener.strength
    return {
        "id": table.id,
        "opener": table.opener.name,
        "rating": strength.shown,
        "provisional": strength.provisional,
        "max_rating": table.max_rating,
        "invited": table.invited.name if table.invited else None,
        "rated": table.rated,
        "friend": table.friend,
        "begun": table.begun,
    }


@router.get("/tables", response=answers(Page[OpenTable]))
def open_tables(request: HttpRequest, after: str = "") -> HttpResponse:
    """Tables with an empty seat, newest first."""
    tables = lists.open_tables(after, PAGE)
    return page(request, [_table(table) for table in tables.items], tables.next)


@router.get("/playing", response=answers(Page[ListedDuel]))
def being_played(request: HttpRequest) -> HttpResponse:
    """Up to 50 duels being played, those that can be watched first."""
    return page(request, [listed(duel) for duel in lists.being_played(PAGE)])


@router.get("/results", response=answers(Page[ListedDuel]))
def results(request: HttpRequest) -> HttpResponse:
    """Up to 50 recent results, newest first."""
    return page(request, [listed(duel) for duel in lists.results(PAGE)])


@router.get("/online", response=answers(Page[Named]))
def who_is_here(request: HttpRequest) -> HttpResponse:
    """Up to 50 of the players online, strongest first."""
    return page(request, [named(player) for player in people.here(PAGE).players])


@router.get("/names", response=answers(Page[Named]))
def complete_name(request: HttpRequest, prefix: str) -> HttpResponse:
    """Up to 10 players whose name starts so, whatever the case and accents."""
    return page(request, [named(player) for player in people.starting_with(prefix)])


@router.post("/duels/quick", response=A_DUEL, auth=signed_in)
def quick(request: HttpRequest) -> HttpResponse:
    """Play now: take the nearest open table, or open one."""
    return shown(request, play_now(me(request)))


@router.get("/inbox", response=answers(Page[Notice]), auth=signed_in)
def read_inbox(request: HttpRequest, after: str = "") -> HttpResponse:
    """Notices, newest first. Reading them here does not mark them as read."""
    notices = inbox.page(me(request), after)
    items = [
        {
            "kind": notice.kind,
            "duel": notice.side.duel.id,
            "read": notice.read,
            "about": notice.about.name if notice.about else None,
            "created_at": notice.created_at,
        }
        for notice in notices.items
    ]
    return page(request, items, notices.next)


@router.post("/inbox/read", response=answers(Done), auth=signed_in)
def mark_read(request: HttpRequest) -> HttpResponse:
    """Mark every notice as read."""
    inbox.mark_read(me(request).pk)
    return answer({})
