"""A duel against the house, which plays once the person has.

It sends no notice: the house answers at once, and a notice would spoil its playback.
"""

from games import runtime
from games.duels import totals
from games.duels.formats.base import (
    WITH_A_RESULT,
    Ending,
    Format,
    by_score,
    give_results,
    is_late,
)
from games.house.levels import LEVELS
from games.models import Outcome, Run, RunState

# The name of the task in `games.duels.house_runs`.
HOUSE_RUN = "house run"
# About how many seconds a run takes, for a level that looks ahead and for the others.
_SLOW, _QUICK = 0.85, 0.04


class AgainstHouse(Format):
    def can_cancel(self) -> bool:
        return self.locked.runs[0].state == RunState.WAITING

    def ending(self) -> Ending | None:
        person, house = self.locked.runs
        if person.forfeited:
            return Ending(Outcome.FORFEIT, house.seat)
        if person.state == RunState.WAITING:
            return Ending(Outcome.VOID) if is_late(self.locked) else None
        return by_score(self.locked) if house.state == RunState.DONE else None

    def after_run(self, run: Run) -> None:
        duel = self.locked.duel
        if run.seat == 0:
            assert duel.house
            # The house has no deadline.
            self.locked.update(duel, start_by=None, warn_at=None)
            cost = _SLOW if LEVELS[duel.house].looks_ahead else _QUICK
            runtime.enqueue(runtime.Task.named(HOUSE_RUN), duel.id, cost=cost)

    def after_duel(self) -> None:
        locked, duel = self.locked, self.locked.duel
        if duel.outcome not in WITH_A_RESULT:
            return
        give_results(locked)
        person = locked.runs[0].player
        if duel.winner_seat == 0 and duel.house and duel.house > person.house_beaten:
            locked.update(person, house_beaten=duel.house)
        totals.add_runs(locked.snapshot(), locked.runs)
