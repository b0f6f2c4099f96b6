"""What the passing of time does to a duel. Every change to one first catches up with it."""

from collections.abc import Callable

from games.core.refusals import Refusal
from games.core.storage import writing
from games.duels import downtime
from games.duels.endings import end_duel, end_run
from games.duels.formats import format_of
from games.duels.saving import save
from games.duels.snapshot import Snapshot
from games.duels.table import Table
from games.models import NoticeKind, RunState
from games.rules import PILE_SIZE


def change(duel_id: str, act: Callable[[Table], None]) -> Snapshot:
    """Lock the duel, bring it up to date, and apply `act`, which refuses before it writes."""
    refusal = None
    with writing():
        table = Table.lock(duel_id)
        downtime.allow_for_unrecorded(table)
        catch_up(table)
        try:
            act(table)
        except Refusal as refused:
            # Keep the catching up: a duel refused as over must be stored as over.
            refusal = refused
        catch_up(table)
        changed = save(table)
    if refusal:
        raise refusal
    return changed


def settle(duel_id: str) -> Snapshot:
    """End whatever is due to end: a run out of time or cards, a table, a forfeit."""
    return change(duel_id, lambda table: None)


def catch_up(table: Table) -> None:
    if table.is_over:
        return
    for run in table.in_state(RunState.PLAYING):
        if run.placed == PILE_SIZE or table.now >= table.closing_time(run):
            end_run(table, run)
    if not table.in_state(RunState.PLAYING) and (ending := format_of(table).ending()):
        end_duel(table, *ending)
    if table.duel.warn_at and table.now >= table.duel.warn_at:
        table.update(table.duel, warn_at=None)
        for run in table.in_state(RunState.WAITING):
            # Nobody forfeits to a banned player, so there is nothing to warn of.
            if (other := table.other(run)) and not other.banned:
                table.notify(run.player, NoticeKind.FORFEIT_SOON, other.player)
