"""`solitaire-poker backup`: a checked copy of the data folder, taken while the site is served."""

import os
import shutil
import sqlite3
import tempfile
import time
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from solitaire_poker.environment import KEY_FILE, SQLITE_FILE
from solitaire_poker.server.database import LOCK_FILE

_DATED, _ANY_DATE = "%Y-%m-%dT%H%M%SZ", "????-??-??T??????Z"
_DRAFT = ".backup-"


class Command(BaseCommand):
    help = "Copy the SQLite database and the secret key, and check the copy. The site may run."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "folder", type=Path, help="a new one becomes the backup; others get a dated one inside"
        )
        parser.add_argument(
            "--keep", type=int, metavar="N", help="add a dated backup, and keep only the last N"
        )

    def handle(self, *, folder: Path, keep: int | None, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("this site uses PostgreSQL: back it up with pg_dump")
        if not (settings.DATA_DIR / SQLITE_FILE).exists():
            raise CommandError(f"there is no database in {settings.DATA_DIR}")
        if keep is not None and keep < 1:
            raise CommandError("--keep must be 1 or more")
        try:
            if not keep and (folder / SQLITE_FILE).exists():
                raise CommandError(
                    f"{folder} already exists and holds a database. "
                    "To back up into one folder every night, add --keep 14"
                )
            backup = _dated(folder) if keep or folder.exists() else folder
            _write(backup)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"cannot back up to {folder}: {error}") from None
        self.stdout.write(f"Backed up to {backup}")
        if keep:
            self._remove_old(backup, keep)

    def _remove_old(self, newest: Path, keep: int) -> None:
        folder = newest.parent
        dated = sorted(set(folder.glob(_ANY_DATE)) - {newest}, reverse=True)
        # One that has been served is a site's data folder now.
        earlier = [d for d in dated if (d / SQLITE_FILE).exists() and not (d / LOCK_FILE).exists()]
        abandoned = [d for d in folder.glob(f"{_DRAFT}*") if time.time() - d.stat().st_mtime > 3600]
        for old in earlier[keep - 1 :] + abandoned:
            try:
                shutil.rmtree(old)
            except OSError as error:
                raise CommandError(f"cannot remove {old}: {error}") from None
            self.stdout.write(f"Removed {old}")


def _dated(folder: Path) -> Path:
    while (backup := folder / time.strftime(_DATED, time.gmtime())).exists():
        time.sleep(0.1)
    return backup


def _write(backup: Path) -> None:
    backup.parent.mkdir(parents=True, exist_ok=True)
    # Renamed once whole and checked, so that half a backup is never taken for one.
    with tempfile.TemporaryDirectory(dir=backup.parent, prefix=_DRAFT) as drafts:
        draft = Path(drafts, "data")
        _copy_to(draft)
        _check(draft)
        for path in (*draft.iterdir(), draft):
            _flush(path)
        draft.rename(backup)
    _flush(backup.parent)


def _copy_to(folder: Path) -> None:
    folder.mkdir(mode=0o700)
    with (
        closing(sqlite3.connect(settings.DATA_DIR / SQLITE_FILE, timeout=10)) as live,
        closing(sqlite3.connect(folder / SQLITE_FILE)) as copy,
    ):
        # In one step, which reads one instant and holds up no writer.
        live.backup(copy)
    if settings.SECRET_KEY_IS_GENERATED:
        shutil.copy(settings.DATA_DIR / KEY_FILE, folder)


def _check(folder: Path) -> None:
    with closing(sqlite3.connect(folder / SQLITE_FILE)) as copy:
        [verdict] = copy.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError("the copy is damaged: " + " ".join(verdict.split()))
        # An emptied file is sound too, and must not push out the good backups.
        if not copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'games_duel'").fetchone():
            raise sqlite3.DatabaseError("the database holds no site")


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
