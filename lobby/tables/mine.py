"""A player's own list: what waits for them, the results that they have not seen, and the rest."""

from enum import StrEnum, auto
from typing import NamedTuple

from django.db.models import Case, QuerySet, When

from games.duels import seating
from games.models import Duel, DuelState, Player, Run, RunState
from lobby.common import listing
from lobby.common.listing import DuelRow, ListedRun, Side
from lobby.inbox import notices
from lobby.tournaments.listing import entered_by
from lobby.tournaments.models import Entrant

IN_THE_LOBBY = 20
# Every table and waiting seat that one player may hold, and as many others again.
ALL = 2 * (seating.MAX_OPEN_TABLES + seating.MAX_WAITING_SEATS)
NEW_RESULTS = TOURNAMENTS = 5


class Stage(StrEnum):
    """Most urgent first."""

    RUNNING = auto()
    MY_TURN = auto()
    INVITED = auto()
    RESULT = auto()
    UNSTARTED = auto()
    WATCH = auto()
    PLAYED = auto()


class Row(NamedTuple):
    stage: Stage
    duel: DuelRow
    own: ListedRun | None
    other: ListedRun | None
    result: str | None

    @property
    def calls_me(self) -> bool:
        return self.stage in (Stage.RUNNING, Stage.MY_TURN, Stage.INVITED)


class Mine(NamedTuple):
    rows: list[Row]
    more: bool
    # The open tables where my run has ended.
    played: list[str]
    # How many of those one row stands for, so that they do not fill the lobby.
    folded: int
    # My places in unfinished tournaments and challenges.
    tournaments: list[Entrant]
    # For the bell, since the results come from the same query.
    unread: int = 0

    @property
    def is_pressing(self) -> bool:
        return bool(self.tournaments) or any(row.stage != Stage.PLAYED for row in self.rows)

    @property
    def length(self) -> int:
        return len(self.rows) + len(self.tournaments) + bool(self.folded)


def in_the_lobby(player: Player | None) -> Mine:
    if player is None:
        return Mine([], False, [], 0, [])
    seats, played = _seats(player)
    folded = len(played) if len(played) > 1 else 0
    ids = [*seats[: IN_THE_LOBBY + 1], *([] if folded else played), *_invitations(player.pk)]
    unread, results = notices.unseen(player.pk)
    rows = _rows(player, ids, results[:NEW_RESULTS])
    tournaments = entered_by(player, TOURNAMENTS + 1)
    more = len(rows) > IN_THE_LOBBY or len(tournaments) > TOURNAMENTS
    return Mine(rows[:IN_THE_LOBBY], more, played, folded, tournaments[:TOURNAMENTS], unread)


def in_full(player: Player) -> Mine:
    seats, played = _seats(player)
    rows = _rows(player, [*seats, *played, *_invitations(player.pk)], [])
    return Mine(rows, False, played, 0, entered_by(player, ALL))


def played_tables(player: Player | None) -> list[str]:
    return _seats(player)[1] if player else []


def _seats(player: Player) -> tuple[list[str], list[str]]:
    """The unfinished duels, most urgent first, and apart from them the tables already played."""
    seats: list[str] = []
    played: list[str] = []
    for duel_id, run, duel in _unfinished(player.pk):
        (played if run == RunState.DONE and duel == DuelState.OPEN else seats).append(duel_id)
    return seats, played


def _unfinished(player_id: int) -> "QuerySet[Run, tuple[str, str, str]]":
    urgency = Case(
        When(state=RunState.PLAYING, then=0), When(state=RunState.WAITING, then=1), default=2
    )
    runs = Run.objects.filter(player=player_id, decided_at=None, duel__round=None)
    return runs.order_by(urgency, "-pk").values_list("duel_id", "state", "duel__state")[:ALL]


def _invitations(player_id: int) -> "QuerySet[Duel, str]":
    tables = Duel.objects.filter(invited=player_id).order_by("-opened_at")
    return tables.values_list("pk", flat=True)[:ALL]


def _rows(player: Player, unfinished: list[str], results: list[str]) -> list[Row]:
    sides = (duel.side_of(player) for duel in listing.load([*unfinished, *results], player.pk))
    rows = [
        Row(_stage(side), *side, side.result)
        for side in sides
        # A duel may have ended since the query for its id.
        if side.duel.state != DuelState.OVER or side.duel.id in results
    ]
    return sorted(rows, key=lambda row: list(Stage).index(row.stage))


def _stage(side: Side) -> Stage:
    duel, own, other = side
    if own is None:
        return Stage.INVITED
    if duel.state == DuelState.OVER:
        return Stage.RESULT
    if own.state == RunState.PLAYING:
        return Stage.RUNNING
    if own.state == RunState.WAITING:
        return Stage.MY_TURN if other and not duel.house else Stage.UNSTARTED
    return Stage.WATCH if other and other.state == RunState.PLAYING else Stage.PLAYED
