from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("clubs", "0001_initial"), ("tournaments", "0001_initial")]

    operations = [
        migrations.RemoveConstraint("tournamentround", "one_round_at_a_time"),
        migrations.AddField(
            "tournament",
            "pace",
            models.CharField(db_default="together", default="together", max_length=20),
        ),
        migrations.AlterField(
            "tournament", "pause_seconds", models.PositiveIntegerField(default=60)
        ),
        migrations.RenameField("tournament", "club", "club_slug"),
        migrations.AddField(
            "tournament",
            "club",
            models.ForeignKey(
                "clubs.club",
                models.SET_NULL,
                null=True,
                related_name="tournaments",
                verbose_name="club",
            ),
        ),
        migrations.AddField(
            "tournament",
            "plan",
            models.ForeignKey(
                "clubs.plan", models.SET_NULL, null=True, related_name="tournaments", db_index=False
            ),
        ),
        migrations.AddField("tournament", "day", models.DateField(null=True)),
    ]
