from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0006_pace_settings"),
    ]

    operations = [
        migrations.AlterField(
            model_name="entrant",
            name="alias",
            field=models.CharField(blank=True, max_length=30),
        ),
    ]
