"""An entry in a round: one seat, no opponent, and no rating or tally."""

from games.duels.formats.base import Ending, Format
from games.duels.revealed import is_revealed
from games.models import Outcome, Result, RunState


class Entry(Format):
    def ending(self) -> Ending | None:
        duel, [run] = self.locked.duel, self.locked.runs
        if run.state == RunState.DONE:
            return Ending(Outcome.PLAYED if run.has_played else Outcome.VOID)
        # No outage puts the close of a round back: the next one opens on time.
        # A shared round may have been closed early, since this entry was made.
        start_by = duel.round.closes_at if duel.round and duel.round.shared else duel.start_by
        closed = start_by is not None and self.locked.now >= start_by
        return Ending(Outcome.VOID) if closed or run.forfeited or is_revealed(duel) else None

    def after_duel(self) -> None:
        duel, [run] = self.locked.duel, self.locked.runs
        if duel.outcome == Outcome.PLAYED:
            assert duel.round_id
            self.locked.result = Result(
                duel=duel, round_id=duel.round_id, player_id=run.player_id, score=run.score
            )
