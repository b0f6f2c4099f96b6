"""A duel's rows while one transaction holds them, and what it has changed so far."""

from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from games import news, rows, snapshot
from games.models import Duel, DuelState, Notice, NoticeKind, Player, Run, RunState
from games.models.duels import DUEL_ID
from games.refusals import Refusal
from games.rules import GRACE_MS
from games.snapshot import Snapshot

# A little past the grace, so that a move which arrived within it is stored first.
_AFTER_GRACE = timedelta(milliseconds=GRACE_MS + 150)

_duel, _runs = rows.Select(d=Duel), rows.Select(r=Run, p=Player)
_RUNS_OF_A_DUEL = """
    games_run r JOIN games_player p ON p.id = r.player_id WHERE r.duel_id = %s ORDER BY r.id
"""


class Table:
    def __init__(self, duel: Duel, runs: list[Run], now: datetime) -> None:
        self.duel = duel
        self.runs = runs
        self.now = now
        self._changes: dict[models.Model, set[str]] = {}
        self._notices: list[Notice] = []
        self._invitees: set[int] = set()

    @classmethod
    def lock(cls, duel_id: str) -> "Table":
        mine = "games_duel d WHERE d.id = %s"
        if not DUEL_ID.fullmatch(duel_id) or not (found := _duel(mine, [duel_id], lock="d")):
            raise snapshot.no_such_duel()
        # A query of its own, to see a seat that was taken while we waited for the lock.
        runs = []
        for run, player in _runs(_RUNS_OF_A_DUEL, [duel_id], lock="r"):
            run.player = player
            runs.append(run)
        return cls(found[0][0], sorted(runs, key=lambda run: run.seat), timezone.now())

    def snapshot(self) -> Snapshot:
        return snapshot.of(self.duel, self.runs)

    @property
    def is_over(self) -> bool:
        return self.duel.state == DuelState.OVER

    def run_of(self, player: Player) -> Run:
        for run in self.runs:
            if run.player_id == player.pk:
                return run
        raise Refusal("not_seated")

    def other(self, run: Run) -> Run | None:
        return self.runs[1 - run.seat] if len(self.runs) == 2 else None

    def in_state(self, state: RunState) -> list[Run]:
        return [run for run in self.runs if run.state == state]

    def deadline(self, run: Run) -> datetime:
        assert run.started_at
        return run.started_at + timedelta(seconds=self.duel.seconds)

    def closing_time(self, run: Run) -> datetime:
        """When no move can count any more."""
        return self.deadline(run) + _AFTER_GRACE

    def update(self, row: models.Model, **fields: object) -> None:
        if "invited" in fields and self.duel.invited_id:
            self._invitees.add(self.duel.invited_id)
        for name, value in fields.items():
            setattr(row, name, value)
        self._changes.setdefault(row, set()).update(fields)

    def notify(self, player: Player, kind: NoticeKind, about: Player | None = None) -> None:
        # The house answers at once, and a notice of the result would spoil its playback.
        if self.duel.house is None:
            self._notices.append(
                Notice(player=player, duel=self.duel, kind=kind, about=about, created_at=self.now)
            )

    def save(self) -> Snapshot:
        """Store what has changed, and announce it on commit."""
        if not self._changes:
            return self.snapshot()
        self.update(self.duel, version=self.duel.version + 1, due_at=self._next_deadline())
        for row, fields in self._changes.items():
            rows.update(row, fields)
        for notice in self._notices:
            rows.insert(notice)
        concerned = {run.player_id for run in self.runs} | self._invitees
        concerned.update(notice.player_id for notice in self._notices)
        news.duel_changed(changed := self.snapshot(), concerned)
        self._changes, self._notices, self._invitees = {}, [], set()
        return changed

    def _next_deadline(self) -> datetime | None:
        duel = self.duel
        if self.is_over:
            return None
        times = [self.closing_time(run) for run in self.in_state(RunState.PLAYING)]
        if not times:
            if duel.state == DuelState.OPEN:
                times.append(duel.expires_at)
            elif duel.start_by:
                times.append(duel.start_by)
        if duel.warn_at:
            times.append(duel.warn_at)
        return min(times, default=None)
