"""A duel between two people: notices, forfeits, tallies and ratings."""

from games.core import glicko
from games.duels import downtime, totals
from games.duels.formats.base import (
    WITH_A_RESULT,
    Ending,
    Format,
    by_score,
    give_results,
    is_late,
)
from games.models import DuelState, NoticeKind, Outcome, Run, RunState


class AgainstPerson(Format):
    def can_cancel(self) -> bool:
        return len(self.locked.runs) == 1 and self.locked.runs[0].state == RunState.WAITING

    def ending(self) -> Ending | None:
        ending = self._ending()
        is_empty = not any(run.placed for run in self.locked.runs)
        is_decided = ending is not None and ending.outcome in WITH_A_RESULT
        return Ending(Outcome.VOID) if is_empty and is_decided else ending

    def _ending(self) -> Ending | None:
        locked = self.locked
        if locked.duel.state == DuelState.OPEN:
            return Ending(Outcome.EXPIRED) if locked.now >= locked.duel.expires_at else None
        waiting = locked.in_state(RunState.WAITING)
        if any(run.forfeited and run.started_at for run in locked.runs):
            # A guest played it and signed in to the other seat's account: no second attempt counts.
            is_settled = not waiting or is_late(locked) or any(run.forfeited for run in waiting)
            return Ending(Outcome.VOID) if is_settled else None
        if not waiting:
            return by_score(locked)
        absent = [run for run in waiting if run.forfeited] or (waiting if is_late(locked) else [])
        if not absent:
            return None
        present = [run for run in locked.runs if run not in absent and not _is_banned(run)]
        return Ending(Outcome.FORFEIT, present[0].seat) if present else Ending(Outcome.VOID)

    def after_start(self, run: Run) -> None:
        other = self.locked.other(run)
        if other and other.state == RunState.DONE:
            self.locked.notify(other.player, NoticeKind.OPPONENT_PLAYING, run.player)

    def after_run(self, run: Run) -> None:
        locked, other = self.locked, self.locked.other(run)
        if other and other.state == RunState.WAITING and not is_late(locked):
            locked.notify(other.player, NoticeKind.YOUR_TURN, run.player)

    def after_duel(self) -> None:
        locked = self.locked
        if locked.duel.outcome in WITH_A_RESULT:
            give_results(locked)
            self._tally()
            if locked.duel.rated:
                self._rate()
            totals.add_runs(duel := locked.snapshot(), locked.runs)
            totals.add_rivalry(duel)
        if locked.duel.outcome != Outcome.CANCELLED:
            for run in locked.runs:
                other = locked.other(run)
                about = other.player if other else None
                locked.notify(run.player, NoticeKind.RESULT, about, read=self._has_just_ended(run))

    def _has_just_ended(self, run: Run) -> bool:
        """By its player, who is therefore looking. A clock runs out on the absent too."""
        ended_at = run.ended_at if "ended_at" in self.locked.changes.get(run, ()) else None
        return ended_at is not None and ended_at < self.locked.deadline(run)

    def _tally(self) -> None:
        for run in self.locked.runs:
            tally = {run.seat: "wins", None: "draws"}.get(self.locked.duel.winner_seat, "losses")
            self.locked.update(run.player, **{tally: getattr(run.player, tally) + 1})

    def _rate(self) -> None:
        locked = self.locked
        before = [run.player.strength for run in locked.runs]
        after = [
            glicko.after_period(before[run.seat], [(before[1 - run.seat], run.result or 0)])
            for run in locked.runs
        ]
        losers = [run for run in locked.runs if after[run.seat].value < before[run.seat].value]
        if locked.duel.unrated_reason:
            locked.update(locked.duel, rated=False)
        elif downtime.spoiled(locked):
            locked.update(locked.duel, rated=False, unrated_reason="outage")
        elif any(_is_banned(locked.runs[1 - run.seat]) for run in losers):
            locked.update(locked.duel, rated=False, unrated_reason="ban")
        elif any(locked.runs[1 - run.seat].player.set_aside for run in losers):
            locked.update(locked.duel, rated=False, unrated_reason="moderation")
        else:
            for run, old, new in zip(locked.runs, before, after, strict=True):
                locked.update(
                    run.player,
                    rating=new.value,
                    deviation=new.deviation,
                    volatility=new.volatility,
                    rated_at=locked.now,
                )
                locked.update(run, rating_before=old.value, rating_after=new.value)


def _is_banned(run: Run) -> bool:
    return run.banned or run.player.is_banned
