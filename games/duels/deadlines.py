"""What the passing of time does to a duel. Every change to one first catches up with it."""

from collections.abc import Callable

from games.core.refusals import Refusal
from games.core.storage import writing
from games.duels import downtime
from games.duels.endings import end_duel, end_run
from games.duels.formats import format_of
from games.duels.locked import LockedDuel
from games.duels.saving import save
from games.duels.snapshot import Snapshot
from games.models import NoticeKind, RunState
from games.rules import PILE_SIZE


def change(duel_id: str, act: Callable[[LockedDuel], None]) -> Snapshot:
    """Lock the duel, bring it up to date, and apply `act`, which refuses before it writes."""
    refusal = None
    with writing():
        locked = LockedDuel.lock(duel_id)
        downtime.allow_for_unrecorded(locked)
        catch_up(locked)
        try:
            act(locked)
        except Refusal as refused:
            # Keep the catching up: a duel refused as over must be stored as over.
            refusal = refused
        catch_up(locked)
        changed = save(locked)
    if refusal:
        raise refusal
    return changed


def settle(duel_id: str) -> Snapshot:
    """End whatever is due to end: a run out of time or cards, a table, a forfeit."""
    return change(duel_id, lambda locked: None)


def catch_up(locked: LockedDuel) -> None:
    if locked.is_over:
        return
    for run in locked.in_state(RunState.PLAYING):
        if run.placed == PILE_SIZE or locked.now >= locked.closing_time(run):
            end_run(locked, run)
    if not locked.in_state(RunState.PLAYING) and (ending := format_of(locked).ending()):
        end_duel(locked, *ending)
    if locked.duel.warn_at and locked.now >= locked.duel.warn_at:
        locked.update(locked.duel, warn_at=None)
        for run in locked.in_state(RunState.WAITING):
            # Nobody forfeits to a banned player, so there is nothing to warn of.
            if (other := locked.other(run)) and not other.banned:
                locked.notify(run.player, NoticeKind.FORFEIT_SOON, other.player)
