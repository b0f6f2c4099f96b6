"""Moves the house's queue to the general one, and counts the multipliers of ended runs."""

from collections import Counter, defaultdict

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone

from games import rules

BATCH = 500


def move_jobs(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    jobs = apps.get_model("games", "Job").objects.using(database)
    queued = apps.get_model("games", "HouseJob").objects.using(database)  # type: ignore[misc]
    for old in queued.order_by("task", "pk"):
        jobs.create(task=("house run", "review")[old.task], key=old.duel_id, turn=timezone.now())


def count_multipliers(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    runs = apps.get_model("games", "Run").objects.using(schema_editor.connection.alias)
    # The least that a x2 pays is two pairs, doubled.
    scored = runs.filter(state="done", score__gte=40).order_by("pk")
    last = 0
    while batch := list(
        scored.filter(pk__gt=last).values_list("pk", "cells", "duel__seed")[:BATCH]
    ):
        alike = defaultdict(list)
        for last, cells, seed in batch:
            moves = [cells[start : start + 2] for start in range(0, len(cells), 2)]
            run = rules.Run(tuple(rules.deal(seed))).play(moves)
            made = Counter(move.multiplier for move in run.placements)
            alike[made[2], made[3], made[4]].append(last)
        for (doubles, triples, quadruples), ids in alike.items():
            runs.filter(pk__in=ids).update(doubles=doubles, triples=triples, quadruples=quadruples)


class Migration(migrations.Migration):
    dependencies = [("games", "0002_rounds_and_jobs")]

    operations = [migrations.RunPython(move_jobs), migrations.RunPython(count_multipliers)]
