"""The lists of duels. Each is bounded, walks an index and costs a fixed number of queries."""

from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef

from games.duels.formats.base import WITH_A_RESULT
from games.duels.seating import MAX_OPEN_TABLES
from games.models import Duel, DuelState, Player, Run, RunState
from lobby.common import listing, paging
from lobby.common.listing import DuelRow
from lobby.common.paging import Page

TABLES = 20
SHORT = 6
# Results are sought among the last duels to end, so that a spate of cancellations costs nothing.
_LAST_ENDED = 200


class Tables(NamedTuple):
    items: list[DuelRow]
    # By opener: how many open tables they have besides the one listed.
    besides: dict[int, int]
    more: bool

    @property
    def rows(self) -> list[tuple[DuelRow, int]]:
        return [(table, self.besides.get(table.opener.pk, 0)) for table in self.items]


def one_table_an_opener() -> Tables:
    """Each opener's newest, so that one keen player does not fill the lobby."""
    newest: dict[int, str] = {}
    tables = Duel.objects.filter(state=DuelState.OPEN).order_by("-opened_at")
    for opener, duel_id in tables.values_list("opener", "pk")[: TABLES * MAX_OPEN_TABLES + 1]:
        newest.setdefault(opener, duel_id)
    shown = dict(list(newest.items())[:TABLES])
    held = Run.objects.filter(
        player__in=shown, decided_at=None, duel__seated_at=None, duel__round=None
    )
    besides = {pk: count - 1 for pk, count in held.values_list("player").annotate(Count("pk"))}
    return Tables(_still(DuelState.OPEN, list(shown.values())), besides, len(newest) > TABLES)


def open_tables(after: str = "", size: int = TABLES, opener: Player | None = None) -> Page[DuelRow]:
    tables = (opener.opened if opener else Duel.objects).filter(state=DuelState.OPEN)
    page = paging.duel_ids(tables, "opened_at", "id", after, size)
    return Page(_still(DuelState.OPEN, page.items), page.next)


def being_played(size: int = SHORT) -> list[DuelRow]:
    """Those that can be watched, then the newest."""
    other_is_done = Run.objects.filter(
        duel=OuterRef("duel"), seat=1 - OuterRef("seat"), state=RunState.DONE
    )
    watchable = Run.objects.filter(Exists(other_is_done), state=RunState.PLAYING).order_by("-pk")
    newest = Duel.objects.filter(state=DuelState.PLAYING, round=None).order_by("-opened_at")
    ids = [
        *watchable.values_list("duel_id", flat=True)[:size],
        *newest.values_list("pk", flat=True)[:size],
    ]
    return _still(DuelState.PLAYING, list(dict.fromkeys(ids))[:size])


def results(size: int = SHORT) -> list[DuelRow]:
    ended = Duel.objects.filter(ended_at__isnull=False, round=None).order_by("-ended_at")
    last = ended.values_list("pk", "outcome")[:_LAST_ENDED]
    ids = [duel_id for duel_id, outcome in last if outcome in WITH_A_RESULT]
    return listing.load(ids[:size])


def _still(state: DuelState, duel_ids: list[str]) -> list[DuelRow]:
    """A duel may have moved on between the query for its id and this one."""
    return [duel for duel in listing.load(duel_ids) if duel.state == state]
