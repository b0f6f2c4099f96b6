"""What the passing of time does to a duel. Every change to one first catches up with it."""

import logging
from collections.abc import Callable

from django.utils import timezone

from games.duels.endings import end_duel, end_run
from games.duels.table import Table
from games.models import Duel, DuelState, NoticeKind, Outcome, Run, RunState
from games.refusals import Refusal
from games.rules import PILE_SIZE
from games.snapshot import Snapshot
from games.storage import OUTAGE, writing

logger = logging.getLogger(__name__)

SWEEP_SIZE = 25


def change(duel_id: str, act: Callable[[Table], None]) -> Snapshot:
    """Lock the duel, bring it up to date, and apply `act`, which refuses before it writes."""
    refusal = None
    with writing():
        table = Table.lock(duel_id)
        catch_up(table)
        try:
            act(table)
        except Refusal as refused:
            # Keep the catching up: a duel refused as over must be stored as over.
            refusal = refused
        catch_up(table)
        changed = table.save()
    if refusal:
        raise refusal
    return changed


def settle(duel_id: str) -> Snapshot:
    """End whatever is due to end: a run out of time or cards, a table, a forfeit."""
    return change(duel_id, lambda table: None)


def sweep() -> list[float]:
    """Settle the duels whose deadline has passed. Gives how late each was, in seconds."""
    due = Duel.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    return [
        (timezone.now() - due_at).total_seconds()
        for duel_id, due_at in due.values_list("pk", "due_at")[:SWEEP_SIZE]
        if due_at and _try_to_settle(duel_id)
    ]


def sweep_full_runs() -> None:
    """End the runs whose process died between storing the last card and ending them."""
    full = Run.objects.filter(state=RunState.PLAYING, placed=PILE_SIZE)
    for duel_id in full.values_list("duel_id", flat=True):
        _try_to_settle(duel_id)


def _try_to_settle(duel_id: str) -> bool:
    """One duel that cannot be settled must not stop the clock of all the others."""
    try:
        settle(duel_id)
    except OUTAGE:
        raise
    except Exception:
        logger.exception("Duel %s could not be settled", duel_id)
        return False
    return True


def catch_up(table: Table) -> None:
    if table.is_over:
        return
    for run in table.in_state(RunState.PLAYING):
        if run.placed == PILE_SIZE or table.now >= table.closing_time(run):
            end_run(table, run)
    if not table.in_state(RunState.PLAYING):
        _decide(table)
    if table.duel.warn_at and table.now >= table.duel.warn_at:
        table.update(table.duel, warn_at=None)
        for run in table.in_state(RunState.WAITING):
            table.notify(run.player, NoticeKind.FORFEIT_SOON, table.runs[1 - run.seat].player)


def _decide(table: Table) -> None:
    """End the duel if it can go no further. No run is being played."""
    duel = table.duel
    if duel.state == DuelState.OPEN:
        if table.now >= duel.expires_at:
            end_duel(table, Outcome.EXPIRED)
        return
    waiting = table.in_state(RunState.WAITING)
    late = duel.start_by is not None and table.now >= duel.start_by
    absent = [run for run in waiting if run.forfeited] or (waiting if late else [])
    if len(absent) == 2:
        end_duel(table, Outcome.VOID)
    elif absent:
        end_duel(table, Outcome.FORFEIT, winner_seat=1 - absent[0].seat)
    elif not waiting:
        first, second = (run.score for run in table.runs)
        if first == second:
            end_duel(table, Outcome.DRAW)
        else:
            end_duel(table, Outcome.WIN, winner_seat=int(second > first))
