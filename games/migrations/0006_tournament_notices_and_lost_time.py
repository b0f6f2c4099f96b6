from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_confirmed_email"),
    ]

    operations = [
        migrations.AddField(
            model_name="round",
            name="seconds_lost",
            field=models.FloatField(db_default=0, default=0),
        ),
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("invited", "Invited"),
                    ("accepted", "Accepted"),
                    ("declined", "Declined"),
                    ("seat_taken", "Seat Taken"),
                    ("your_turn", "Your Turn"),
                    ("opponent_playing", "Opponent Playing"),
                    ("result", "Result"),
                    ("forfeit_soon", "Forfeit Soon"),
                    ("tournament_new", "Tournament New"),
                    ("tournament_soon", "Tournament Soon"),
                    ("tournament_moved", "Tournament Moved"),
                    ("tournament_changed", "Tournament Changed"),
                    ("tournament_cancelled", "Tournament Cancelled"),
                    ("tournament_restored", "Tournament Restored"),
                    ("club_organiser", "Club Organiser"),
                ],
                max_length=32,
            ),
        ),
    ]
