"""The lists of duels. Each is bounded, walks an index and costs a fixed number of queries."""

from django.db.models import Case, Exists, OuterRef, When

from games.duels.formats.base import WITH_A_RESULT
from games.models import Duel, DuelState, Player, Run, RunState
from lobby.common import listing, paging
from lobby.common.listing import DuelRow, Side
from lobby.common.paging import Page

TABLES = 20
SHORT = 6
HISTORY = 20
# Results are sought among the last duels to end, so that a spate of cancellations costs nothing.
_LAST_ENDED = 200


def open_tables(after: str = "", size: int = TABLES) -> Page[DuelRow]:
    tables = Duel.objects.filter(state=DuelState.OPEN)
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
    ids = [
        duel_id
        for duel_id, outcome in ended.values_list("pk", "outcome")[:_LAST_ENDED]
        if outcome in WITH_A_RESULT
    ]
    return listing.load(ids[:size])


def unfinished(player: Player, size: int) -> list[Side]:
    """The player's duels and invitations, those that wait for them first."""
    urgency = Case(
        When(state=RunState.PLAYING, then=0), When(state=RunState.WAITING, then=1), default=2
    )
    # "playing" sorts after "open": a seated opponent comes before an empty seat.
    seats = player.unfinished_runs.filter(duel__round=None).order_by(urgency, "-duel__state", "-pk")
    ids = [
        *seats.values_list("duel_id", flat=True)[:size],
        *player.invitations.order_by("-opened_at").values_list("pk", flat=True)[:size],
    ]
    found = (duel for duel in listing.load(ids, player.pk) if duel.state != DuelState.OVER)
    return sorted((duel.side_of(player) for duel in found), key=_urgency)[:size]


def history(player: Player, after: str = "") -> Page[Side]:
    runs = Run.objects.filter(player=player, decided_at__isnull=False, result__isnull=False)
    page = paging.duel_ids(runs, "decided_at", "duel_id", after, HISTORY)
    return Page([duel.side_of(player) for duel in listing.load(page.items)], page.next)


def _still(state: DuelState, duel_ids: list[str]) -> list[DuelRow]:
    """A duel may have moved on between the query for its id and this one."""
    return [duel for duel in listing.load(duel_ids) if duel.state == state]


def _urgency(side: Side) -> int:
    if side.own is None:
        return 2
    if side.own.state == RunState.PLAYING:
        return 0
    if side.own.state == RunState.WAITING:
        return 1 if side.other else 3
    return 4 if side.other and side.other.state == RunState.PLAYING else 5
