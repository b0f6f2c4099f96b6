"""Reading the inbox. `games.duels` writes its notices."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.core.storage import writing
from games.models import Duel, Notice, NoticeKind, Player, RunState
from games.players import news
from lobby.common import listing, paging
from lobby.common.listing import Side
from lobby.common.paging import Page

PAGE = 30
# The badge stops at "99+".
MOST_COUNTED = 100


class Item(NamedTuple):
    player: Player
    id: int
    kind: str
    read: bool
    created_at: datetime
    about: Player | None
    side: Side
    is_rematch: bool

    @property
    def is_my_turn(self) -> bool:
        """Whether it calls the player to a run that they can still start."""
        duel, own, __ = self.side
        calls = self.kind in (NoticeKind.YOUR_TURN, NoticeKind.FORFEIT_SOON, NoticeKind.ACCEPTED)
        return calls and not duel.outcome and own is not None and own.state == RunState.WAITING

    @property
    def is_still_invited(self) -> bool:
        return self.side.duel.invited == self.player

    @property
    def is_recent(self) -> bool:
        return timezone.now() - self.created_at < timedelta(minutes=1)

    @property
    def is_live(self) -> bool:
        return self.kind == NoticeKind.OPPONENT_PLAYING and self.side.duel.watchable


def page(player: Player, after: str = "", size: int = PAGE) -> Page[Item]:
    is_rematch = Exists(Duel.objects.filter(rematch=OuterRef("duel_id"), runs__player=player))
    mine = player.notices.exclude(duel=None).select_related("about").annotate(is_rematch=is_rematch)
    notices = paging.by_id(mine, after, size)
    duels = listing.load((notice.duel_id for notice in notices.items), player.pk)
    sides = {duel.id: duel.side_of(player) for duel in duels}
    items = [
        Item(player, n.pk, n.kind, n.read, n.created_at, n.about, sides[n.duel_id], n.is_rematch)
        for n in notices.items
    ]
    return Page(items, notices.next)


def unread(player_id: int) -> list[str]:
    """The duel of each unread notice, so that a table's page can leave out its own."""
    return list(
        _unread(player_id)
        .exclude(duel=None)
        .order_by("-pk")
        .values_list("duel_id", flat=True)[:MOST_COUNTED]
    )


def mark_read(player_id: int, up_to: int | None = None) -> None:
    notices = _unread(player_id)
    _mark(player_id, notices if up_to is None else notices.filter(pk__lte=up_to))


def mark_duel_read(player_id: int, duel_id: str) -> None:
    _mark(player_id, _unread(player_id).filter(duel_id=duel_id))


def _unread(player_id: int) -> QuerySet[Notice]:
    # `read=False` would be written NOT read, which SQLite cannot look up in the index.
    return Notice.objects.filter(player=player_id, read__in=[False])


def _mark(player_id: int, notices: QuerySet[Notice]) -> None:
    if notices.exists():
        with writing():
            notices.update(read=True)
            news.PLAYERS.announce([player_id])
