from typing import Any

from django.db import migrations, models
from django.db.models import Count, OuterRef, Subquery


def count_rounds_played(apps: Any, schema_editor: object) -> None:
    rounds = apps.get_model("tournaments", "TournamentRound").objects
    played = rounds.filter(tournament=OuterRef("pk"), state="over").order_by().values("tournament")
    over = apps.get_model("tournaments", "Tournament").objects.filter(state="over")
    over.update(round_count=Subquery(played.annotate(count=Count("pk")).values("count")))


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0004_drop_slug_and_once"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="revision",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.RunPython(count_rounds_played, migrations.RunPython.noop),
    ]
