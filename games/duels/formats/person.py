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
        return len(self.table.runs) == 1 and self.table.runs[0].state == RunState.WAITING

    def ending(self) -> Ending | None:
        table = self.table
        if table.duel.state == DuelState.OPEN:
            return Ending(Outcome.EXPIRED) if table.now >= table.duel.expires_at else None
        waiting = table.in_state(RunState.WAITING)
        if not waiting:
            return by_score(table)
        absent = [run for run in waiting if run.forfeited] or (waiting if is_late(table) else [])
        if not absent:
            return None
        present = [run for run in table.runs if run not in absent and not _is_banned(run)]
        return Ending(Outcome.FORFEIT, present[0].seat) if present else Ending(Outcome.VOID)

    def after_start(self, run: Run) -> None:
        other = self.table.other(run)
        if other and other.state == RunState.DONE:
            self.table.notify(other.player, NoticeKind.OPPONENT_PLAYING, run.player)

    def after_run(self, run: Run) -> None:
        table, other = self.table, self.table.other(run)
        if other and other.state == RunState.WAITING and not is_late(table):
            table.notify(other.player, NoticeKind.YOUR_TURN, run.player)

    def after_duel(self) -> None:
        table = self.table
        if table.duel.outcome in WITH_A_RESULT:
            give_results(table)
            self._tally()
            if table.duel.rated:
                self._rate()
            totals.add_runs(duel := table.snapshot())
            totals.add_rivalry(duel)
        if table.duel.outcome != Outcome.CANCELLED:
            for run in table.runs:
                other = table.other(run)
                table.notify(run.player, NoticeKind.RESULT, other.player if other else None)

    def _tally(self) -> None:
        for run in self.table.runs:
            tally = {run.seat: "wins", None: "draws"}.get(self.table.duel.winner_seat, "losses")
            self.table.update(run.player, **{tally: getattr(run.player, tally) + 1})

    def _rate(self) -> None:
        table = self.table
        before = [run.player.strength for run in table.runs]
        after = [
            glicko.after_period(before[run.seat], [(before[1 - run.seat], run.result or 0)])
            for run in table.runs
        ]
        losers = [run for run in table.runs if after[run.seat].value < before[run.seat].value]
        if table.duel.unrated_reason:
            table.update(table.duel, rated=False)
        elif downtime.spoiled(table):
            table.update(table.duel, rated=False, unrated_reason="outage")
        elif any(_is_banned(table.runs[1 - run.seat]) for run in losers):
            table.update(table.duel, rated=False, unrated_reason="ban")
        else:
            for run, old, new in zip(table.runs, before, after, strict=True):
                table.update(
                    run.player,
                    rating=new.value,
                    deviation=new.deviation,
                    volatility=new.volatility,
                    rated_at=table.now,
                )
                table.update(run, rating_before=old.value, rating_after=new.value)


def _is_banned(run: Run) -> bool:
    return run.banned or run.player.is_banned
