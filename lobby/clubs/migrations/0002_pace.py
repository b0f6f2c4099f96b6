from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("clubs", "0001_initial")]

    operations = [
        migrations.AddField(
            "plan",
            "pace",
            models.CharField(db_default="together", default="together", max_length=20),
        ),
        migrations.AlterField("plan", "pause_seconds", models.PositiveIntegerField(default=60)),
    ]
