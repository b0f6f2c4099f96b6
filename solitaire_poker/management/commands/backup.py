"""`solitaire-poker backup`: a checked copy of the data folder, taken while the site is served."""

import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from lobby.fair_play import health
from solitaire_poker import backups
from solitaire_poker.environment import SQLITE_FILE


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
            backup = backups.dated(folder) if keep or folder.exists() else folder
            backups.write(backup)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"cannot back up to {folder}: {error}") from None
        health.note_backup()
        self.stdout.write(f"Backed up to {backup}")
        try:
            for old in backups.remove_old(backup, keep) if keep else ():
                self.stdout.write(f"Removed {old}")
        except OSError as error:
            raise CommandError(f"cannot remove an old backup: {error}") from None
