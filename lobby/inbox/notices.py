"""Reading the inbox. `games.players.notices` writes to it."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from games.core.storage import writing
from games.duels.formats.base import WITH_A_RESULT
from games.models import Notice, NoticeKind, Player, RunState
from games.players import news
from lobby.common import listing, paging
from lobby.common.listing import Side
from lobby.common.paging import Page

PAGE = 30
# The badge stops at "99+".
MOST_COUNTED = 100
CALLS_TO_PLAY = (NoticeKind.YOUR_TURN, NoticeKind.FORFEIT_SOON, NoticeKind.ACCEPTED)


class Item(NamedTuple):
    """A notice, with its duel as its reader sees it now."""

    player: Player
    id: int
    kind: str
    read: bool
    created_at: datetime
    about: Player | None
    side: Side | None
    subject: str
    link: str

    @property
    def duel_id(self) -> str | None:
        return self.side.duel.id if self.side else None

    @property
    def is_my_turn(self) -> bool:
        """Whether it calls the player to a run that they can still start."""
        if self.side is None or self.kind not in CALLS_TO_PLAY:
            return False
        duel, own, __ = self.side
        return not duel.outcome and own is not None and own.state == RunState.WAITING

    @property
    def is_recent(self) -> bool:
        return timezone.now() - self.created_at < timedelta(minutes=1)

    @property
    def is_live(self) -> bool:
        started = self.kind == NoticeKind.OPPONENT_PLAYING
        return started and self.side is not None and self.side.duel.watchable


def page(player: Player, after: str = "", size: int = PAGE) -> Page[Item]:
    found = paging.by_id(player.notices.select_related("about"), after, size)
    return Page(items(player, found.items), found.next)


def items(player: Player, notices: list[Notice]) -> list[Item]:
    duels = listing.load((notice.duel_id for notice in notices if notice.duel_id), player.pk)
    sides = {duel.id: duel.side_of(player) for duel in duels}
    return [
        Item(
            player=player,
            id=notice.pk,
            kind=notice.kind,
            read=notice.read,
            created_at=notice.created_at,
            about=notice.about,
            side=sides.get(notice.duel_id or ""),
            subject=notice.subject,
            link=link_of(notice),
        )
        for notice in notices
    ]


def link_of(notice: Notice) -> str:
    return f"/duels/{notice.duel_id}/" if notice.duel_id else notice.link


def unread(player_id: int) -> list[str]:
    """The duel of each unread notice, or else its link, so that a table can leave out its own."""
    subjects = _unread(player_id).order_by("-pk").values_list("duel_id", "link")
    return [duel_id or link for duel_id, link in subjects[:MOST_COUNTED]]


def newest(player_id: int) -> Notice | None:
    return Notice.objects.filter(player=player_id).select_related("about").order_by("pk").last()


def unseen(player_id: int) -> tuple[int, list[str]]:
    """How many notices are unread, and the duels won, lost or drawn among them, newest first."""
    newest_first = _unread(player_id).order_by("-pk")
    found = newest_first.values_list("duel_id", "kind", "duel__outcome")[:MOST_COUNTED]
    return len(found), [
        duel_id
        for duel_id, kind, outcome in found
        if kind == NoticeKind.RESULT and outcome in WITH_A_RESULT
    ]


def mark_read(player_id: int, up_to: int | None = None, down_to: int | None = None) -> None:
    """Both ends are ids of notices, and are included."""
    notices = _unread(player_id)
    if up_to is not None:
        notices = notices.filter(pk__lte=up_to)
    if down_to is not None:
        notices = notices.filter(pk__gte=down_to)
    if notices.exists():
        _mark(player_id, notices)


def mark_duel_read(player_id: int, duel_id: str) -> None:
    _mark(player_id, _unread(player_id).filter(duel_id=duel_id))


def _unread(player_id: int) -> QuerySet[Notice]:
    # `read=False` would be written NOT read, which SQLite cannot look up in the index.
    return Notice.objects.filter(player=player_id, read__in=[False])


def _mark(player_id: int, notices: QuerySet[Notice]) -> None:
    with writing():
        if notices.update(read=True):
            news.PLAYERS.announce(player_id)
