"""What `serve` does with a database of another release, and who can read its files."""

import re
import shutil
import stat
import subprocess

import pytest

from solitaire_poker.environment import LOCK_FILE, SQLITE_FILE
from solitaire_poker.version import version
from tests.support.cluster import connect, sql
from tests.support.released import PINS, released_site
from tests.support.site import ROOT, Site

MIGRATIONS = "SELECT count(*) FROM django_migrations"


@pytest.fixture
def old(tmp_path):
    site = released_site(tmp_path / "site", "")
    site.folder.mkdir()
    (site.folder / LOCK_FILE).touch()
    with connect(site) as database:
        database.executescript((PINS / "3523818/sqlite.sql").read_text())
    return site


def serve(site):
    ended = site.command("serve", "--port", "0", timeout=60)
    assert ended.returncode == 1
    return ended.stderr


def test_an_upgrade_is_backed_up_once_and_that_backup_knows_what_it_is(old):
    before = sql(old, MIGRATIONS)
    with old:
        old.stop(), old.start()
    [folder] = re.findall(r"backed up to (.*)", old.log)
    assert f"Version {version()}" in old.log
    assert "was restored" not in old.log
    backup = released_site(folder, "")
    assert sql(backup, MIGRATIONS) == before < sql(old, MIGRATIONS)
    with backup:
        assert "was restored" in backup.log


def test_a_backup_that_an_earlier_release_made_is_known_too(old):
    (old.folder / LOCK_FILE).unlink()
    with old:
        assert "was restored" in old.log


def test_a_migration_that_keeps_failing_keeps_its_first_backup(old):
    sql(old, "CREATE TABLE games_home (in_the_way TEXT)")
    assert "games_home" in serve(old)
    sql(old, "DELETE FROM lobby_announcement")
    serve(old)
    [backup] = (old.folder / "backups").iterdir()
    assert sql(Site(backup, database_url=""), "SELECT count(*) FROM lobby_announcement") == [(2,)]


def test_without_a_backup_nothing_is_migrated(old):
    before = sql(old, MIGRATIONS)
    (old.folder / "backups").write_text("not a folder")
    assert "cannot back up, so nothing was migrated" in serve(old)
    assert "serve it once" in old.command("moderator", "Alice").stderr
    assert sql(old, MIGRATIONS) == before


@pytest.mark.storage
def test_code_that_is_older_than_its_database_says_so(tmp_path):
    site = Site(tmp_path)
    site.command("migrate", check=True)
    later = "INSERT INTO django_migrations (app, name, applied) VALUES (%s, %s, '2027-01-01')"
    sql(site, later, "games", "0999_later")
    [line] = serve(site).splitlines()
    assert re.search(f"newer than this release, {re.escape(version())}.*games.0999_later", line)
    assert site.command("resetlink", "alice").stderr.strip() == line


@pytest.mark.parametrize("is_new", [True, False])
def test_no_other_user_can_read_a_file_of_the_site(old, tmp_path, is_new, monkeypatch):
    monkeypatch.setattr(Site, "migrated_in", None)
    site = Site(old.folder, database_url="", redis_url="")
    if is_new:
        shutil.rmtree(site.folder)
    else:
        (site.folder / SQLITE_FILE).chmod(0o644)
    with site:
        site.command("backup", tmp_path / "nightly", "--keep", "1", check=True, umask=0)
        site.command("dumpdata", "games.Player", "-o", tmp_path / "all.json", check=True, umask=0)
        files = {
            f for f in tmp_path.rglob("*") if f.is_file() and f.suffix not in (".log", ".lock")
        }
        assert {f"{SQLITE_FILE}-wal", "secret_key", "all.json"} <= {file.name for file in files}
        assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}


def test_git_ignores_what_holds_secrets(tmp_path):
    names = ["site.dump", ".env", f"copy/{SQLITE_FILE}", f"{SQLITE_FILE}-wal", "copy/secret_key"]
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    shutil.copy(ROOT / ".gitignore", tmp_path)
    ignored = subprocess.check_output(["git", "check-ignore", *names], cwd=tmp_path, text=True)
    assert ignored.split() == names
