"""Transactions that behave alike on SQLite and PostgreSQL."""

import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.db import InterfaceError, InternalError, OperationalError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.dispatch import receiver

# What a database that is down, restarting or full raises. The work may be tried again.
OUTAGE = (OperationalError, InterfaceError)
_READ_ONLY = "25006"

_sqlite_writer, _next_in_line = threading.RLock(), threading.RLock()


@contextmanager
def turn_to_write(*, urgent: bool = False) -> Iterator[None]:
    """SQLite takes one writer at a time, and makes the others poll. A lock wakes them at once.

    The rest line up first, so that one who is `urgent` waits for one transaction at most.
    """
    if connection.vendor != "sqlite":
        yield
        return
    with nullcontext() if urgent else _next_in_line, _sqlite_writer:
        yield


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. Take row locks in this order: `exclusively`, duels, runs, players, round."""
    with turn_to_write(), transaction.atomic():
        yield


@contextmanager
def exclusively(name: str) -> Iterator[None]:
    """A transaction that no other of the same name overlaps, in any process."""
    with writing():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [zlib.crc32(name.encode())])
        yield


def try_alone(name: str) -> bool:
    """Inside `writing`: whether this is the only transaction of that name. It does not wait."""
    if connection.vendor != "postgresql":
        return True
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [zlib.crc32(name.encode())])
        return bool(cursor.fetchone()[0])


@receiver(connection_created)
def _watch_for_read_only(connection: BaseDatabaseWrapper, **__: object) -> None:
    """In a failover PostgreSQL turns read-only, and a session can stay so after it has ended."""
    if connection.vendor != "postgresql":
        return
    if _read_only_is_an_outage not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _read_only_is_an_outage)
    status = connection.connection.info.parameter_status
    if "on" in (status("default_transaction_read_only"), status("in_hot_standby")):
        connection.close_at = 0  # As soon as this request ends.


def _read_only_is_an_outage(
    execute: Callable[..., Any], sql: str, values: Any, many: bool, context: dict[str, Any]
) -> Any:
    try:
        return execute(sql, values, many, context)
    except InternalError as error:
        if getattr(error.__cause__, "sqlstate", None) != _READ_ONLY:
            raise
        context["connection"].close_at = 0
        raise OperationalError(*error.args) from error
