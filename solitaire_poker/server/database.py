"""Getting the database ready at start-up, one process at a time."""

import fcntl
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.migrations.executor import MigrationExecutor
from psycopg.pq import TransactionStatus

from solitaire_poker import backups
from solitaire_poker.environment import LOCK_FILE, CannotStart
from solitaire_poker.version import version

_MIGRATION_LOCK = 0x5350
_IDLE_LIMIT = "idle_in_transaction_session_timeout"
ABANDONED_SECONDS = 10


def prepare(*, restored: bool = False, moved: bool = False) -> str:
    """Migrate, notice a restore, and take the other machines' key. Gives what a host must know."""
    from solitaire_poker import restores  # It needs the models.

    new_folder = not (settings.DATA_DIR / LOCK_FILE).exists()
    with _using_database(), _alone():
        if not is_migrated(connection):
            _migrate()
        # It always writes, and so fails on a read-only file or a standby.
        restores.settle(restored=restored or restores.is_copy(new_folder=new_folder), moved=moved)
        _share_key()
        return restores.notice()


def join() -> None:
    """For a command that works on a site: it must read the same tables and sign as `serve` does."""
    with _using_database():
        if not is_migrated(connection):
            raise CannotStart(
                f"the database {connection.settings_dict['NAME']} holds no site of this release: "
                "check the settings, or serve it once"
            )
        _share_key()


def is_migrated(database: BaseDatabaseWrapper) -> bool:
    """Raises `CannotStart` if a later release has migrated it."""
    executor = MigrationExecutor(database)
    loader = executor.loader
    if unknown := sorted(loader.applied_migrations.keys() - loader.disk_migrations.keys()):
        raise CannotStart(
            f"the database {database.settings_dict['NAME']} is newer than this release, "
            f"{version()}, which lacks its migration {'.'.join(unknown[0])}: "
            "install the later release again, or restore the backup from before the upgrade"
        )
    return not executor.migration_plan(loader.graph.leaf_nodes())


def _migrate() -> None:
    if connection.vendor == "sqlite" and "games_uptime" in connection.introspection.table_names():
        try:
            print(f"Before migrating, backed up to {backups.before_upgrade()}", file=sys.stderr)
        except (OSError, sqlite3.Error) as error:
            raise CannotStart(f"cannot back up, so nothing was migrated: {error}") from None
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def _share_key() -> None:
    if connection.vendor == "postgresql" and settings.SECRET_KEY_IS_GENERATED:
        keys = apps.get_model("solitaire_poker.SharedKey").objects
        shared, __ = keys.get_or_create(pk=1, defaults={"value": settings.SECRET_KEY})
        settings.SECRET_KEY = shared.value


@contextmanager
def _using_database() -> Iterator[None]:
    try:
        yield
    except (DatabaseError, OSError) as error:
        name, reason = connection.settings_dict["NAME"], str(error).strip().partition("\n")[0]
        raise CannotStart(f"cannot use the database {name}: {reason}") from None
    finally:
        connection.close()


def release_abandoned_locks() -> None:
    """A process that freezes in a transaction must not hold up the moves of all the others."""
    connection_created.connect(_limit_idling)


def _limit_idling(connection: BaseDatabaseWrapper, **__: object) -> None:
    if connection.vendor != "postgresql" or _limit_transaction in connection.execute_wrappers:
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        # A pooler greets us with a process id of its own making.
        if cursor.fetchone()[0] == connection.connection.info.backend_pid:
            cursor.execute(f"SET {_IDLE_LIMIT} = '{ABANDONED_SECONDS}s'")
        else:
            connection.execute_wrappers.insert(0, _limit_transaction)


def _limit_transaction(
    execute: Callable[..., Any], sql: str, values: Any, many: bool, context: dict[str, Any]
) -> Any:
    """Through a pooler each transaction may get another session, so each sets its own limit."""
    link = context["connection"].connection
    if link and not link.autocommit and link.info.transaction_status == TransactionStatus.IDLE:
        execute(f"SET LOCAL {_IDLE_LIMIT} = '{ABANDONED_SECONDS}s'", None, False, context)
    return execute(sql, values, many, context)


@contextmanager
def _alone() -> Iterator[None]:
    if connection.vendor == "postgresql":
        # A pooler keeps only a transaction's locks, so a second connection holds one open.
        with closing(connection.copy()) as holder:
            holder.set_autocommit(False)
            while not _take_lock(holder):
                # Waiting inside a transaction could use up the pool that the migration needs.
                holder.rollback()
                time.sleep(0.1)
            yield
            holder.rollback()
    else:
        with (settings.DATA_DIR / LOCK_FILE).open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield


def _take_lock(holder: BaseDatabaseWrapper) -> bool:
    with holder.cursor() as cursor:
        cursor.execute(f"SET LOCAL {_IDLE_LIMIT} = 0")
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        return bool(cursor.fetchone()[0])
