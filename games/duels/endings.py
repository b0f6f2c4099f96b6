"""The one way a run ends, and the one way a duel does."""

from collections import Counter
from datetime import timedelta

from games.duels import snapshot
from games.duels.formats import format_of
from games.duels.locked import LockedDuel
from games.models import DuelState, Outcome, Run, RunState
from games.rules import PILE_SIZE


def end_run(locked: LockedDuel, run: Run) -> None:
    ended = min(locked.now, locked.deadline(run))
    if run.placed == PILE_SIZE and run.started_at:
        ended = run.started_at + timedelta(milliseconds=run.moves[-1][1])
    moves = snapshot.replay(run, locked.duel.seed).placements
    made = Counter(move.multiplier for move in moves if move.lines)
    locked.update(
        run,
        state=RunState.DONE,
        ended_at=ended,
        doubles=made[2],
        triples=made[3],
        quadruples=made[4],
    )
    format_of(locked).after_run(run)


def end_duel(locked: LockedDuel, outcome: Outcome, winner_seat: int | None = None) -> None:
    locked.update(
        locked.duel,
        state=DuelState.OVER,
        outcome=outcome,
        winner_seat=winner_seat,
        ended_at=locked.now,
        warn_at=None,
        invited=None,
    )
    for run in locked.runs:
        locked.update(run, decided_at=locked.now)
    format_of(locked).after_duel()
