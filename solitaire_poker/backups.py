"""Checked copies of a SQLite site's data folder, which may be taken while it is served."""

import os
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings

from solitaire_poker.environment import KEY_FILE, LOCK_FILE, SQLITE_FILE

_DATED, _ANY_DATE = "%Y-%m-%dT%H%M%SZ", "????-??-??T??????Z"
_DRAFT = ".backup-"
UPGRADES_KEPT = 3


def before_upgrade() -> Path:
    """Named after the site's last heartbeat, so a migration that keeps failing makes only one."""
    with closing(sqlite3.connect(settings.DATA_DIR / SQLITE_FILE, timeout=10)) as live:
        [beat] = live.execute("SELECT max(until) FROM games_uptime").fetchone()
    stopped = datetime.fromisoformat(beat) if beat else datetime.now(UTC)
    backup = settings.DATA_DIR / "backups" / stopped.strftime(_DATED)
    if not backup.exists():
        write(backup)
        remove_old(backup, UPGRADES_KEPT)
    return backup


def remove_old(newest: Path, keep: int) -> list[Path]:
    folder = newest.parent
    others = sorted(set(folder.glob(_ANY_DATE)) - {newest}, reverse=True)
    # One that has been served is a site's data folder now.
    earlier = [d for d in others if (d / SQLITE_FILE).exists() and not (d / LOCK_FILE).exists()]
    abandoned = [d for d in folder.glob(f"{_DRAFT}*") if time.time() - d.stat().st_mtime > 3600]
    for old in (removed := earlier[keep - 1 :] + abandoned):
        shutil.rmtree(old)
    return removed


def dated(folder: Path) -> Path:
    while (backup := folder / time.strftime(_DATED, time.gmtime())).exists():
        time.sleep(0.1)
    return backup


def write(backup: Path) -> None:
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
        # By this, `restores.is_copy` knows a backup wherever it is put.
        copy.execute("PRAGMA user_version = 1")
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
