import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.rounds
import games.rules.cards


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Debrief",
            fields=[
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.run",
                    ),
                ),
                ("moves", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("task", models.CharField(max_length=20)),
                ("key", models.CharField(max_length=100)),
                ("details", models.JSONField(default=dict)),
                ("asker", models.CharField(blank=True, db_index=True, max_length=60)),
                ("turn", models.DateTimeField(db_index=True)),
                ("free_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Letter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("topic", models.CharField(max_length=20)),
                ("news", models.JSONField(null=True)),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Overload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("since", models.DateTimeField()),
                ("until", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Par",
            fields=[
                ("commitment", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("scores", models.JSONField()),
                ("cells", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("score", models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.rounds.new_id,
                        max_length=8,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("seed", models.CharField(default=games.rules.cards.new_seed, max_length=64)),
                ("seconds", models.PositiveIntegerField()),
                ("together", models.BooleanField(default=False)),
                ("closes_at", models.DateTimeField(null=True)),
                ("revealed_at", models.DateTimeField(null=True)),
                ("void", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="ScoreCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("score", models.PositiveIntegerField()),
                ("results", models.PositiveIntegerField()),
            ],
        ),
        migrations.RemoveIndex(
            model_name="duel",
            name="duel_by_end",
        ),
        migrations.AddField(
            model_name="notice",
            name="link",
            field=models.CharField(blank=True, db_default="", max_length=100),
        ),
        migrations.AddField(
            model_name="notice",
            name="subject",
            field=models.CharField(blank=True, db_default="", max_length=100),
        ),
        migrations.AddField(
            model_name="run",
            name="banned",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="run",
            name="doubles",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="run",
            name="muted",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="run",
            name="quadruples",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="run",
            name="triples",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AlterField(
            model_name="duel",
            name="outcome",
            field=models.CharField(
                blank=True,
                choices=[
                    ("win", "win"),
                    ("draw", "draw"),
                    ("forfeit", "forfeit"),
                    ("void", "void"),
                    ("cancelled", "cancelled"),
                    ("expired", "expired"),
                    ("played", "played"),
                ],
                max_length=9,
                verbose_name="outcome",
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="duel",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="notices",
                to="games.duel",
            ),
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
                ],
                max_length=16,
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["is_active", "kind"], name="player_by_standing"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["player", "ended_at"], name="run_by_end"),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(fields=("task", "key"), name="job_once"),
        ),
        migrations.AddField(
            model_name="result",
            name="duel",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.duel"
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="results",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(
                condition=models.Q(("revealed_at", None)), fields=["closes_at"], name="round_sealed"
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="round",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="results",
                to="games.round",
            ),
        ),
        migrations.AddField(
            model_name="duel",
            name="round",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="entries",
                to="games.round",
            ),
        ),
        migrations.AddIndex(
            model_name="duel",
            index=models.Index(
                condition=models.Q(("round__isnull", False)),
                fields=["round", "state"],
                name="entry_by_state",
            ),
        ),
        migrations.AddIndex(
            model_name="duel",
            index=models.Index(
                condition=models.Q(("round__isnull", True)),
                fields=["state", "opened_at"],
                name="pair_by_state",
            ),
        ),
        migrations.AddIndex(
            model_name="duel",
            index=models.Index(
                condition=models.Q(("round__isnull", True)), fields=["ended_at"], name="pair_by_end"
            ),
        ),
        migrations.AddConstraint(
            model_name="duel",
            constraint=models.UniqueConstraint(
                condition=models.Q(("round__isnull", False)),
                fields=("round", "opener"),
                name="entry_once",
            ),
        ),
        migrations.AddField(
            model_name="scorecount",
            name="round",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.round",
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["round", "-score", "id"], name="result_by_score"),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(fields=("player", "round"), name="result_once"),
        ),
        migrations.AddConstraint(
            model_name="scorecount",
            constraint=models.UniqueConstraint(fields=("round", "score"), name="score_count_once"),
        ),
    ]
