from typing import Any

from django.conf import settings
from django.db import migrations, models


def name_members(apps: Any, schema_editor: Any) -> None:
    """A guest keeps the name that they last gave in the club's tournaments."""
    named = apps.get_model("tournaments", "Entrant").objects.exclude(alias="")
    theirs = named.filter(
        player=models.OuterRef("player"), tournament__club=models.OuterRef("club")
    )
    guests = apps.get_model("clubs", "Membership").objects.filter(player__kind="guest")
    guests.filter(models.Exists(theirs)).update(
        alias=models.Subquery(theirs.order_by("-pk").values("alias")[:1])
    )


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0007_guests_names"),
        ("clubs", "0004_pace_settings"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="RetiredSlug",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
        ),
        migrations.AddField(
            model_name="membership",
            name="alias",
            field=models.CharField(blank=True, db_default="", default="", max_length=30),
        ),
        migrations.AddIndex(
            model_name="placing",
            index=models.Index(fields=["season", "points"], name="placing_by_points"),
        ),
        migrations.RunPython(name_members, migrations.RunPython.noop),
    ]
