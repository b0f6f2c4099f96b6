"""Storing what tables have changed, and announcing it on commit."""

from collections import Counter, defaultdict
from typing import Any

from django.db.models import F, Model

from games.duels import news
from games.duels.snapshot import Snapshot
from games.duels.table import Table
from games.models import Result, ScoreCount
from games.players import notices


def save(table: Table) -> Snapshot:
    return save_all([table])[0]


def save_all(tables: list[Table]) -> list[Snapshot]:
    """Each table is saved once. Rows that change alike, as a round's do, take one statement."""
    changed = {table for table in tables if table.changes}
    for table in tables:
        if table in changed:
            table.update(table.duel, version=table.duel.version + 1)
        if (due_at := table.next_deadline()) != table.duel.due_at:
            table.update(table.duel, due_at=due_at)
    _update([change for table in tables for change in table.changes.items()])
    notices.store([notice for table in tables for notice in table.notices])
    _add_results([table.result for table in tables if table.result])
    duels = [table.snapshot() for table in tables]
    for table, duel in zip(tables, duels, strict=True):
        if table in changed:
            notified = {notice.player_id for notice in table.notices}
            news.duel_changed(duel, notified | table.former_invitees)
    return duels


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
