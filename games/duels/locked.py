"""A duel's rows while one transaction holds them, and what it has changed so far."""

from datetime import UTC, datetime, timedelta
from typing import TypeVar

from django.db import connection, models
from django.utils import timezone

from games.core.refusals import Refusal
from games.duels import snapshot
from games.duels.snapshot import Snapshot
from games.models import Duel, DuelState, Notice, NoticeKind, Player, Result, Run, RunState
from games.models.duels import DUEL_ID
from games.rules import GRACE_MS

Row = TypeVar("Row", bound=models.Model)

# A little past the grace, so that a move which arrived within it is stored first.
AFTER_GRACE = timedelta(milliseconds=GRACE_MS + 150)
# In a round played together, a run with no card after this share of its time is ended.
ABSENT_AFTER = 1 / 5
# A run in a called round has no clock of its own.
NEVER = datetime(9000, 1, 1, tzinfo=UTC)


class LockedDuel:
    """`games.duels.saving` stores what it has gathered."""

    def __init__(self, duel: Duel, runs: list[Run], now: datetime) -> None:
        self.duel = duel
        self.runs = runs
        self.now = now
        self.changes: dict[models.Model, set[str]] = {}
        self.notices: list[Notice] = []
        self.result: Result | None = None
        self.former_invitees: set[int] = set()

    @classmethod
    def lock(cls, duel_id: str) -> "LockedDuel":
        if not DUEL_ID.fullmatch(duel_id) or not (found := cls.lock_all([duel_id])):
            raise snapshot.no_such_duel()
        return found[0]

    @classmethod
    def lock_all(cls, duel_ids: list[str]) -> list["LockedDuel"]:
        duels = Duel.objects.filter(pk__in=duel_ids).select_related("round")
        runs = Run.objects.filter(duel__in=duel_ids).select_related("player")
        # The runs have a query of their own, to see a seat taken while we waited for the lock.
        locked_duels, locked_runs = _locked(duels), _locked(runs)
        now = timezone.now()
        all_locked = {duel.id: cls(duel, [], now) for duel in locked_duels}
        for run in sorted(locked_runs, key=lambda run: run.seat):
            all_locked[run.duel_id].runs.append(run)
        return list(all_locked.values())

    def snapshot(self) -> Snapshot:
        return snapshot.of(self.duel, self.runs)

    @property
    def is_over(self) -> bool:
        return self.duel.state == DuelState.OVER

    @property
    def is_called(self) -> bool:
        return self.duel.round is not None and self.duel.round.is_called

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
        if self.is_called:
            return NEVER
        allowed: float = self.duel.seconds
        if not run.placed and self.duel.round is not None and self.duel.round.together:
            allowed = min(allowed, allowed * ABSENT_AFTER + self.duel.round.seconds_lost)
        return run.started_at + timedelta(seconds=allowed)

    def closing_time(self, run: Run) -> datetime:
        """When no move can count any more."""
        return self.deadline(run) + AFTER_GRACE

    def next_deadline(self) -> datetime | None:
        duel = self.duel
        if self.is_over or self.is_called:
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

    def update(self, row: models.Model, **fields: object) -> None:
        if "invited" in fields and self.duel.invited_id:
            self.former_invitees.add(self.duel.invited_id)
        for name, value in fields.items():
            setattr(row, name, value)
        self.changes.setdefault(row, set()).update(fields)

    def notify(
        self, player: Player, kind: NoticeKind, about: Player | None = None, *, read: bool = False
    ) -> None:
        self.notices.append(
            Notice(
                player=player,
                duel=self.duel,
                kind=kind,
                about=about,
                read=read,
                created_at=self.now,
            )
        )


def _locked(rows: models.QuerySet[Row]) -> list[Row]:
    if connection.features.has_select_for_update:
        rows = rows.select_for_update(of=["self"], no_key=True).order_by("pk")
    return list(rows)
