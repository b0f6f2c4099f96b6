"""What every format answers, and what those with two seats share."""

from typing import NamedTuple

from games import players
from games.duels import downtime
from games.duels.locked import LockedDuel
from games.models import Outcome, Run

WITH_A_RESULT = (Outcome.WIN, Outcome.DRAW, Outcome.FORFEIT)


class Ending(NamedTuple):
    outcome: Outcome
    winner_seat: int | None = None


class Format:
    def __init__(self, locked: LockedDuel) -> None:
        self.locked = locked

    def can_cancel(self) -> bool:
        return False

    def ending(self) -> Ending | None:
        """How the duel ends, if it can go no further. No run is being played."""
        raise NotImplementedError

    def after_start(self, run: Run) -> None:
        """A run has started."""

    def after_run(self, run: Run) -> None:
        """A run has ended, and the duel has not yet."""

    def after_duel(self) -> None:
        """The duel has ended, with any outcome."""


def is_late(locked: LockedDuel) -> bool:
    """Whether the time to start has run out. An outage not yet on record will put it back."""
    start_by = locked.duel.start_by
    return (
        start_by is not None and locked.now >= start_by and not downtime.is_unrecorded(locked.now)
    )


def by_score(locked: LockedDuel) -> Ending:
    first, second = (run.score for run in locked.runs)
    return Ending(Outcome.DRAW) if first == second else Ending(Outcome.WIN, int(second > first))


def give_results(locked: LockedDuel) -> None:
    """Both players are read afresh under a lock, since another of their duels may end too."""
    winner = locked.duel.winner_seat
    fresh = players.lock_all([run.player_id for run in locked.runs])
    for run in locked.runs:
        run.player = fresh[run.player_id]
        locked.update(run, result=0.5 if winner is None else float(run.seat == winner))
