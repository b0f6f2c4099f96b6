"""Settling the duels whose deadline has passed, with no client to ask for it."""

import logging
import time
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games import players
from games.core.storage import OUTAGE, try_alone, writing
from games.duels.deadlines import catch_up
from games.duels.locked import LockedDuel
from games.duels.saving import save, save_all
from games.models import Duel, Run, RunState
from games.rules import PILE_SIZE

logger = logging.getLogger(__name__)

# Entries are settled in sets of rows. Other duels go one by one, since they share players.
MOST_ENTRIES, MOST_OTHERS = 100, 10
# On SQLite every move waits for a sweep, so it commits what it has done after this long.
LONGEST_SECONDS = 0.04
# A duel that cannot be settled is tried again after this long, and stops none of the others.
PUT_OFF = timedelta(seconds=30)


def sweep() -> list[float]:
    """Settle some of the duels that are due. Gives how late each was, in seconds."""
    due = Duel.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    if not due.exists():
        return []
    with writing():
        if not try_alone("sweep"):
            return []
        free = due.select_for_update(skip_locked=True, no_key=True)
        found = list(free.values_list("pk", "round", "due_at")[:MOST_ENTRIES])
        if entries := [pk for pk, round_id, __ in found if round_id]:
            settled = _settle_together(entries)
        else:
            settled = _settle_in_turn([row[0] for row in found[:MOST_OTHERS]])
    now = timezone.now()
    return [(now - at).total_seconds() for pk, __, at in found if at and pk in settled]


def next_due() -> datetime | None:
    deadlines = Duel.objects.filter(due_at__isnull=False).order_by("due_at")
    return deadlines.values_list("due_at", flat=True).first()


def sweep_full_runs() -> None:
    """Make due the runs whose process died between storing the last card and ending them."""
    full = Run.objects.filter(state=RunState.PLAYING, placed=PILE_SIZE)
    if duel_ids := list(full.values_list("duel_id", flat=True)):
        with writing():
            free = Duel.objects.select_for_update(skip_locked=True, no_key=True)
            _make_due(list(free.filter(pk__in=duel_ids).values_list("pk", flat=True)))


def _settle_together(duel_ids: list[str]) -> list[str]:
    try:
        with transaction.atomic():
            all_locked = LockedDuel.lock_all(duel_ids)
            for locked in all_locked:
                catch_up(locked)
            save_all(all_locked)
    except OUTAGE:
        raise
    except Exception:
        return _settle_in_turn(duel_ids)
    return duel_ids


def _settle_in_turn(duel_ids: list[str]) -> list[str]:
    if not duel_ids:
        return []
    stop_at = time.monotonic() + LONGEST_SECONDS
    all_locked = LockedDuel.lock_all(duel_ids)
    # All at once and in order, or two transactions could each wait for the other's player.
    players.lock_all([run.player_id for locked in all_locked for run in locked.runs])
    tried = []
    for locked in sorted(all_locked, key=lambda locked: duel_ids.index(locked.duel.id)):
        # Each has its own moment, so that a player's ratings are in the order of their times.
        locked.now = timezone.now()
        _try_to_settle(locked)
        tried.append(locked.duel.id)
        if time.monotonic() >= stop_at:
            break
    return tried


def _try_to_settle(locked: LockedDuel) -> None:
    try:
        with transaction.atomic():
            catch_up(locked)
            save(locked)
    except OUTAGE:
        raise
    except Exception:
        logger.exception("Duel %s could not be settled", locked.duel.id)
        _make_due([locked.duel.id], timezone.now() + PUT_OFF)


def _make_due(duel_ids: list[str], at: datetime | None = None) -> None:
    Duel.objects.filter(pk__in=duel_ids).update(due_at=at or timezone.now())
