"""Getting the database ready at start-up, one process at a time."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.migrations.executor import MigrationExecutor

from solitaire_poker.environment import CannotStart

_MIGRATION_LOCK = 0x5350
ABANDONED_SECONDS = 10


def prepare() -> None:
    """Migrate, and take the key that the other machines use."""
    try:
        with _alone():
            if not is_migrated(connection):
                call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
            keys = apps.get_model("solitaire_poker.SharedKey").objects
            # Changes nothing, but fails on a read-only file or a standby.
            keys.filter(pk=0).update(value="")
            if connection.vendor == "postgresql" and settings.SECRET_KEY_IS_GENERATED:
                shared, __ = keys.get_or_create(pk=1, defaults={"value": settings.SECRET_KEY})
                settings.SECRET_KEY = shared.value
    except (DatabaseError, OSError) as error:
        name, reason = connection.settings_dict["NAME"], str(error).strip().partition("\n")[0]
        raise CannotStart(f"cannot use the database {name}: {reason}") from None
    finally:
        connection.close()


def is_migrated(database: BaseDatabaseWrapper) -> bool:
    executor = MigrationExecutor(database)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def release_abandoned_locks() -> None:
    """A process that freezes in a transaction must not hold up the moves of all the others."""
    connection_created.connect(_limit_idling)


def _limit_idling(connection: BaseDatabaseWrapper, **__: object) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SET idle_in_transaction_session_timeout = '{ABANDONED_SECONDS}s'")


@contextmanager
def _alone() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        yield  # Closing the connection releases it.
    else:
        with (settings.DATA_DIR / "migration.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
