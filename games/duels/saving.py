"""Storing what locked duels have changed, and announcing it on commit."""

from collections import Counter, defaultdict
from typing import Any

from django.db.models import F, Model
from django.dispatch import Signal

from games.duels import news
from games.duels.locked import LockedDuel
from games.duels.snapshot import Snapshot
from games.models import Duel, Outcome, Result, ScoreCount
from games.players import notices

# Sent with `entries`, those of shared rounds that have just ended, in the same transaction.
entries_ended = Signal()
# Sent with `duel`, a rated one that a forfeit has just decided, in the same transaction.
forfeited = Signal()


def save(locked: LockedDuel) -> Snapshot:
    return save_all([locked])[0]


def save_all(all_locked: list[LockedDuel]) -> list[Snapshot]:
    """Each is saved once. Rows that change alike, as a round's do, take one statement."""
    changed = {locked for locked in all_locked if locked.changes}
    for locked in all_locked:
        if locked in changed:
            locked.update(locked.duel, version=locked.duel.version + 1)
        if (due_at := locked.next_deadline()) != locked.duel.due_at:
            locked.update(locked.duel, due_at=due_at)
    _update([change for locked in all_locked for change in locked.changes.items()])
    notices.store([notice for locked in all_locked for notice in locked.notices])
    _add_results([locked.result for locked in all_locked if locked.result])
    duels = [locked.snapshot() for locked in all_locked]
    for locked, duel in zip(all_locked, duels, strict=True):
        if locked in changed:
            notified = {notice.player_id for notice in locked.notices}
            news.duel_changed(duel, notified | locked.former_invitees)
            if duel.rated and duel.outcome == Outcome.FORFEIT:
                forfeited.send(Duel, duel=locked.duel)
    if entries := [locked.duel for locked in all_locked if _ends_shared_entry(locked)]:
        entries_ended.send(Duel, entries=entries)
    return duels


def _ends_shared_entry(locked: LockedDuel) -> bool:
    round_ = locked.duel.round
    return bool(round_ and round_.shared) and "state" in locked.changes.get(locked.duel, ())


def _update(changes: list[tuple[Model, set[str]]]) -> None:
    alike: dict[Any, list[Model]] = defaultdict(list)
    for row, names in changes:
        alike[type(row), tuple((name, getattr(row, name)) for name in sorted(names))].append(row)
    for (model, fields), group in alike.items():
        if len(group) <= 2:
            for row in group:
                row.save(update_fields=list(dict(fields)))
        else:
            model.objects.filter(pk__in=[row.pk for row in group]).update(**dict(fields))


def _add_results(results: list[Result]) -> None:
    if not results:
        return
    Result.objects.bulk_create(results)
    counts = sorted(Counter((result.round_id, result.score) for result in results).items())
    # In order, so that two transactions cannot each wait for the other's count.
    ScoreCount.objects.bulk_create(
        [ScoreCount(round_id=round_id, score=score, results=0) for (round_id, score), __ in counts],
        ignore_conflicts=True,
    )
    for (round_id, score), count in counts:
        ScoreCount.objects.filter(round=round_id, score=score).update(results=F("results") + count)
