"""`solitaire-poker backup`: a copy of the data folder, taken while the site is served."""

import os
import shutil
import sqlite3
import tempfile
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from solitaire_poker.environment import KEY_FILE, SQLITE_FILE


class Command(BaseCommand):
    help = "Copy the SQLite database and the secret key to a new folder. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="it must not exist yet")

    def handle(self, *, folder: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("this site uses PostgreSQL: back it up with pg_dump")
        if not (settings.DATA_DIR / SQLITE_FILE).exists():
            raise CommandError(f"there is no database in {settings.DATA_DIR}")
        if folder.exists():
            raise CommandError(f"{folder} already exists")
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            # Renamed once whole, so that half a backup is never taken for one.
            with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".backup-") as drafts:
                draft = Path(drafts, "data")
                _copy_to(draft)
                draft.rename(folder)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"cannot back up to {folder}: {error}") from None
        self.stdout.write(f"Backed up to {folder}")


def _copy_to(folder: Path) -> None:
    folder.mkdir(mode=0o700)
    with (
        closing(sqlite3.connect(settings.DATA_DIR / SQLITE_FILE, timeout=10)) as live,
        closing(sqlite3.connect(folder / SQLITE_FILE)) as copy,
    ):
        # In one step, which reads one instant and holds up no writer.
        live.backup(copy)
    if settings.SECRET_KEY_IS_GENERATED:
        with Path(shutil.copy(settings.DATA_DIR / KEY_FILE, folder)).open() as key:
            os.fsync(key.fileno())
