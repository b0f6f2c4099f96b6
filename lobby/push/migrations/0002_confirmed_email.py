from contextlib import suppress
from typing import Any

import idna
from django.db import migrations, models


def carry_over(apps: Any, schema_editor: Any) -> None:
    """An address that was confirmed for notices stays so, and each domain gets one spelling."""
    confirmed = dict(
        apps.get_model("push", "Mailing").objects.values_list("pk", "confirmed_address")
    )
    players = apps.get_model("games", "Player").objects
    for pk, email in list(players.exclude(email="").values_list("pk", "email")):
        is_confirmed = confirmed.get(pk, "").lower() == email.lower()
        mailbox, __, domain = email.rpartition("@")
        with suppress(UnicodeError):
            email = f"{mailbox}@{idna.decode(idna.encode(domain, uts46=True))}"
        players.filter(pk=pk).update(email=email, email_confirmed=is_confirmed)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_confirmed_email"),
        ("push", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(carry_over),
        migrations.RemoveField(
            model_name="mailing",
            name="confirmed_address",
        ),
        migrations.CreateModel(
            name="Signature",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("audience", models.CharField(max_length=300)),
                ("contact", models.CharField(max_length=300)),
                ("header", models.TextField()),
                ("expires", models.BigIntegerField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("audience", "contact"), name="signed_once")
                ],
            },
        ),
    ]
