"""The boards count only runs that nobody could have scouted, and know each player's opponents."""

from datetime import date, timedelta
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.conf import settings
from django.db import migrations
from django.db.models import OuterRef, Q, Subquery

EMPTY: dict[str, Any] = {
    "rated_best": 0,
    "rated_best_duel": "",
    "week": None,
    "week_best": 0,
    "week_best_duel": "",
}


def work_out_boards(apps: Any, schema_editor: Any) -> None:
    Run, Totals = apps.get_model("games", "Run"), apps.get_model("games", "Totals")
    other = Run.objects.filter(duel=OuterRef("duel")).exclude(pk=OuterRef("pk"))
    called = Q(
        duel__round__card_seconds__isnull=False,
        duel__round__revealed_at__isnull=False,
        duel__round__void=False,
        duel__outcome="played",
    )
    runs = Run.objects.filter(Q(duel__rated=True, result__isnull=False) | called).annotate(
        opponent=Subquery(other.values("player")), other_start=Subquery(other.values("started_at"))
    )
    columns = "player", "duel", "score", "ended_at", "decided_at", "opponent", "other_start"
    rows = runs.order_by("player", "decided_at", "pk").values_list(*columns)
    boards = {pk: boards_of(own) for pk, own in groupby(rows.iterator(), itemgetter(0))}
    Totals.objects.update(**EMPTY)
    for player_id, fields in boards.items():
        Totals.objects.update_or_create(player_id=player_id, defaults=fields)


def boards_of(runs: Any) -> dict[str, Any]:
    found: dict[str, Any] = EMPTY | {"opponents": []}
    for __, duel_id, score, ended_at, decided_at, opponent, other_start in runs:
        if opponent and opponent not in found["opponents"]:
            found["opponents"] = [*found["opponents"], opponent][:5]
        if not (score and ended_at) or (other_start and other_start < ended_at):
            continue
        if score > found["rated_best"]:
            found |= {"rated_best": score, "rated_best_duel": duel_id}
        day = decided_at.astimezone(settings.SITE_TIME_ZONE).date()
        week = day - timedelta(days=day.weekday())
        if (week, score) > (found["week"] or date.min, found["week_best"]):
            found |= {"week": week, "week_best": score, "week_best_duel": duel_id}
    return found


class Migration(migrations.Migration):
    dependencies = [("games", "0013_fair_play")]

    operations = [migrations.RunPython(work_out_boards, migrations.RunPython.noop)]
