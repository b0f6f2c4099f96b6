"""Transactions that behave alike on SQLite and PostgreSQL."""

import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import InterfaceError, OperationalError, connection, transaction

# What a database that is down, restarting or full raises. The work may be tried again.
OUTAGE = (OperationalError, InterfaceError)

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
