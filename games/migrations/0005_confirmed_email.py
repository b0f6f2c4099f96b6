from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_remove_house_job"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="email_confirmed",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
    ]
