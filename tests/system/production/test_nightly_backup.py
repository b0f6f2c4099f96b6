"""`backup` run again and again into one folder."""

import os
import sqlite3
from contextlib import closing
from itertools import count
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from solitaire_poker import backups
from solitaire_poker.environment import KEY_FILE, LOCK_FILE, SQLITE_FILE
from solitaire_poker.management.commands import backup


@pytest.fixture(autouse=True)
def data(settings, tmp_path, monkeypatch):
    """A data folder. Each backup is taken a day after the one before."""
    settings.DATA_DIR = folder = tmp_path / "data"
    folder.mkdir()
    (folder / KEY_FILE).write_text("the key")
    run(folder, "CREATE TABLE games_duel (id TEXT PRIMARY KEY)")
    gmtime, days = backups.time.gmtime, count()
    clock = vars(backups.time) | {"gmtime": lambda: gmtime(next(days) * 86400)}
    monkeypatch.setattr(backups, "time", SimpleNamespace(**clock))
    monkeypatch.setattr(backup, "connection", SimpleNamespace(vendor="sqlite"))
    return folder


def run(folder, statement):
    with closing(sqlite3.connect(folder / SQLITE_FILE, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_it_keeps_the_last_ones_and_removes_nothing_that_is_not_its_own(data, tmp_path):
    nightly = tmp_path / "nightly"
    call_command("backup", nightly, keep=2)
    (nightly / "1970-01-01T000000Z" / LOCK_FILE).touch()  # Someone has restored it, in place.
    for other in ("photos", "1969-01-01T000000Z", ".backup-killed", ".backup-at-work"):
        (nightly / other).mkdir()
    os.utime(nightly / ".backup-killed", (0, 0))
    for night in range(4):
        run(data, f"INSERT INTO games_duel VALUES ('{night}')")
        call_command("backup", nightly, keep=2)
    dated = [f"{day}T000000Z" for day in ("1969-01-01", "1970-01-01", "1970-01-04", "1970-01-05")]
    assert names(nightly) == [".backup-at-work", *dated, "photos"]
    assert run(nightly / dated[-1], "SELECT count(*) FROM games_duel") == [(4,)]
    assert (nightly / dated[-1] / KEY_FILE).read_text() == "the key"


def test_without_keep_a_new_folder_is_the_backup_and_none_is_removed(tmp_path):
    call_command("backup", tmp_path / "new")
    assert names(tmp_path / "new") == [KEY_FILE, SQLITE_FILE]
    with pytest.raises(CommandError, match=r"already exists.*--keep"):
        call_command("backup", tmp_path / "new")
    (tmp_path / "made").mkdir()
    call_command("backup", tmp_path / "made"), call_command("backup", tmp_path / "made")
    assert len(names(tmp_path / "made")) == 2
    with pytest.raises(CommandError, match="1 or more"):
        call_command("backup", tmp_path / "made", keep=0)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda file: file.replace(b"duel-one", b"duel-two", 1), "the copy is damaged"),
        (lambda file: b"", "holds no site"),
    ],
)
def test_a_bad_copy_is_refused_and_pushes_out_no_good_one(data, tmp_path, spoil, reason):
    run(data, "INSERT INTO games_duel VALUES ('duel-one')")
    call_command("backup", tmp_path / "nightly", keep=1)
    (data / SQLITE_FILE).write_bytes(spoil((data / SQLITE_FILE).read_bytes()))
    with pytest.raises(CommandError, match=reason):
        call_command("backup", tmp_path / "nightly", keep=1)
    assert names(tmp_path / "nightly") == ["1970-01-01T000000Z"]
