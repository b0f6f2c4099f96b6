from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_link_clubs_and_plans")]

    operations = [
        migrations.RemoveField("tournament", "club_slug"),
        migrations.RemoveField("tournament", "once"),
        migrations.AddConstraint(
            "tournament", models.UniqueConstraint(fields=("plan", "day"), name="date_filled_once")
        ),
    ]
