"""A migration of its own, since PostgreSQL alters no table with foreign keys still to check."""

from datetime import date
from typing import Any

from django.db import migrations


def link(apps: Any, schema_editor: object) -> None:
    tournaments = apps.get_model("tournaments", "Tournament").objects
    for club in apps.get_model("clubs", "Club").objects.all():
        tournaments.filter(club_slug=club.slug).update(club=club)
    for plan in apps.get_model("clubs", "Plan").objects.all():
        prefix = f"plan-{plan.pk}-"
        for pk, once in list(tournaments.filter(once__startswith=prefix).values_list("pk", "once")):
            day = date.fromisoformat(once.removeprefix(prefix))
            tournaments.filter(pk=pk).update(plan=plan, day=day)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_pace_club_and_plan")]

    operations = [migrations.RunPython(link, migrations.RunPython.noop)]
