"""`solitaire-poker move_to_postgresql`: every row, exactly. `dumpdata` would round the times."""

import time
from typing import Any

import psycopg
from django.apps import apps
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models import Max, Model
from django.utils import timezone

from games.duels import downtime
from games.models import Player, Uptime
from solitaire_poker import environment, restores
from solitaire_poker.environment.data_folder import secret_key
from solitaire_poker.models import SharedKey
from solitaire_poker.server import database

SOURCE = "sqlite"


class Command(BaseCommand):
    help = "Copy the data folder's SQLite database into the empty one at DATABASE_URL."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("set DATABASE_URL to the PostgreSQL database to fill")
        try:
            _open_source()
            database.prepare()
            with transaction.atomic(SOURCE), transaction.atomic():
                rows = _copy_all()
                served = (settings.DATA_DIR / environment.LOCK_FILE).exists()
                restores.settle(restored=restores.is_copy(new_folder=not served, using=SOURCE))
        except (DatabaseError, psycopg.Error) as error:
            reason = str(error).partition("\n")[0]
            raise CommandError(f"nothing was copied: {reason}") from None
        self.stdout.write(f"Copied {rows} rows. Serve the site with this DATABASE_URL from now on.")


def _open_source() -> None:
    file = settings.DATA_DIR / environment.SQLITE_FILE
    if not file.exists():
        raise CommandError(f"there is no database in {settings.DATA_DIR}")
    source = {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": {}}
    connections[SOURCE] = DatabaseWrapper(connection.settings_dict | source, SOURCE)
    if not database.is_migrated(connections[SOURCE]):
        raise CommandError(f"{file} is from an older release: serve it once with this one")
    if _is_served():
        raise CommandError("stop the server first, or its next moves would be left behind")


def _is_served() -> bool:
    def last_beat() -> Any:
        return Uptime.objects.using(SOURCE).aggregate(last=Max("until"))["last"]

    beat = last_beat()
    while beat and last_beat() == beat and abs(timezone.now() - beat) < downtime.SILENCE:
        time.sleep(0.1)
    return bool(last_beat() != beat)


def _copy_all() -> int:
    models = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    models.remove(SharedKey)
    tables = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in models)
    with connection.cursor() as cursor:
        cursor.execute(f"LOCK TABLE {tables}")
        if Player.objects.exists():
            raise CommandError("the PostgreSQL database already holds players")
        # Migrating has filled a few tables, such as the permissions, under other ids.
        cursor.execute(f"TRUNCATE {tables}")
        rows = sum(map(_copy, models))
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    if settings.SECRET_KEY_IS_GENERATED:
        SharedKey.objects.update(value=secret_key(settings.DATA_DIR))
    return rows


def _copy(model: type[Model]) -> int:
    fields, quote = model._meta.concrete_fields, connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    statement = f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN"
    rows = model._base_manager.using(SOURCE).values_list(*(field.attname for field in fields))
    target = connections["default"]
    with target.cursor() as cursor, cursor.copy(statement) as copy:
        for row in rows.iterator():
            pairs = zip(fields, row, strict=True)
            copy.write_row([field.get_db_prep_save(value, target) for field, value in pairs])
    return rows.count()
