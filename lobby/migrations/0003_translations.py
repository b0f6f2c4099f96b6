from typing import Any

from django.db import migrations, models


def keep_french(apps: Any, schema_editor: Any) -> None:
    for announcement in apps.get_model("lobby", "Announcement").objects.exclude(french=""):
        announcement.translations = {"fr": announcement.french}
        announcement.save()


def forget_deleted_reporters(apps: Any, schema_editor: Any) -> None:
    apps.get_model("lobby", "Report").objects.filter(reporter=None).update(details="")


class Migration(migrations.Migration):
    dependencies = [("lobby", "0002_announcements_and_submissions")]

    operations = [
        migrations.AddField(
            model_name="announcement",
            name="translations",
            field=models.JSONField(default=dict, editable=False),
        ),
        migrations.RunPython(keep_french),
        migrations.RemoveField(model_name="announcement", name="french"),
        migrations.RunPython(forget_deleted_reporters),
    ]
