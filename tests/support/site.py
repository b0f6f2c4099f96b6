"""The real server in a process of its own, started as an operator would start it."""

import fcntl
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import uuid
from contextlib import closing
from functools import partial
from pathlib import Path

import httpx

from solitaire_poker.environment import SQLITE_FILE
from tests.support.bots import PASSWORD, Bot
from tests.support.services import Service, free_port, new_database, program
from tests.support.waiting import until

ROOT = Path(__file__).parents[2]


class Site(Service):
    """`settings` are SOLITAIRE_POKER_* variables without the prefix, such as RUN_SECONDS=3.

    Under `tools.services` it uses PostgreSQL and Redis, unless given URLs or "".
    """

    # Set by the test suite. New sites then start from databases that are kept here, migrated.
    migrated_in = None

    def __init__(self, folder, *, database_url=None, redis_url=None, arguments=(), **settings):
        if database_url is None and (server := os.environ.get("TEST_DATABASE_URL")):
            database_url = migrated_database(server)
        if redis_url is None:
            redis_url = os.environ.get("TEST_REDIS_URL")
        self.folder = Path(folder)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.arguments = list(arguments)
        self.program = [sys.executable, "-m", "solitaire_poker"]
        self.log_file = self.folder / f"server-{self.port}.log"
        settings = {"DATA_DIR": self.folder, "RATE_LIMITS": "off"} | settings
        self.environment = {
            **{k: v for k, v in os.environ.items() if not k.startswith(("SOLITAIRE_", "DJANGO_"))},
            **{f"SOLITAIRE_POKER_{name}": str(value) for name, value in settings.items()},
            "DATABASE_URL": database_url or "",
            "REDIS_URL": redis_url or "",
            "DJANGO_SETTINGS_MODULE": "tests.support.server_settings",
            "PYTHONPATH": str(ROOT),
        }
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False, verify=False)
        self.process = None

    def launch(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        is_ours = self.environment.get("PYTHONPATH") == str(ROOT)
        is_new = not self.environment["DATABASE_URL"] and not (self.folder / SQLITE_FILE).exists()
        if self.migrated_in and is_ours and is_new:
            shutil.copy(_made_once(SQLITE_FILE, _migrate_sqlite), self.folder)
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(
                [*self.program, "serve", "--port", str(self.port), *self.arguments],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )

    def start(self):
        self.launch()
        until(self.is_up, "the server", patience=90)

    def is_up(self):
        assert self.process.poll() is None, f"the server ended:\n{self.log}"
        try:
            return self.http.get("/healthz").status_code == 200
        except httpx.TransportError:
            return False

    def stop(self, how=signal.SIGTERM):
        if self.process and self.process.poll() is None:
            self.process.send_signal(how)
            self.process.wait(30)

    def kill(self):
        self.stop(signal.SIGKILL)

    def command(self, *words, **options):
        """Run `solitaire-poker <words>` with this site's settings."""
        options = {"capture_output": True, "text": True, "env": self.environment} | options
        return subprocess.run([*self.program, *words], cwd=self.folder, **options)

    @property
    def log(self):
        return self.log_file.read_text()

    def visitor(self):
        return Bot(self)

    def guest(self):
        return Bot(self, **self.visitor().post("/guests"))

    def player(self, name=None):
        """A registered player whose password is `bots.PASSWORD`."""
        name = name or f"p{uuid.uuid4().hex[:10]}"
        return Bot(self, **self.visitor().post("/players", name=name, password=PASSWORD))


def migrated_database(server_url):
    """The URL of a new database on this PostgreSQL server, which `serve` need not migrate."""
    url = new_database(server_url)
    if Site.migrated_in:
        dump = _made_once("postgresql.sql", partial(_migrate_postgresql, server_url))
        load = [program("psql"), "-X1qv", "ON_ERROR_STOP=1", "-f", dump, url]
        subprocess.run(load, check=True, stdout=subprocess.DEVNULL)
    return url


def _made_once(name, make):
    """For all of pytest's workers."""
    with (Site.migrated_in / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (file := Site.migrated_in / name).exists():
            make(file)
    return file


def _migrate_sqlite(file):
    Site(file.parent, database_url="", redis_url="").command("migrate", check=True)
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _migrate_postgresql(server_url, file):
    url = new_database(server_url)
    Site(file.parent, database_url=url, redis_url="").command("migrate", check=True)
    subprocess.run([program("pg_dump"), "-f", file, url], check=True)
