from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_former_names"),
    ]

    operations = [
        migrations.CreateModel(
            name="Home",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.CharField(max_length=100)),
                ("muted", models.BooleanField(default=False)),
                ("discounted", models.JSONField(null=True)),
            ],
        ),
    ]
