"""Throwaway PostgreSQL and Redis servers on loopback, from the programs installed here."""

import os
import random
import shutil
import socket
import subprocess
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path

import psycopg
import redis

from tests.support.waiting import until

_given = set()


class Missing(Exception):
    """A program that a test needs is not installed."""


def free_port():
    """Below the ports that the system gives to clients, which could take it during a restart."""
    while True:
        port = random.SystemRandom().randrange(12000, 32000)
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            if port not in _given:
                _given.add(port)
                return port


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def program(*names):
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = os.pathsep.join([*map(str, debian), os.environ["PATH"], "/usr/sbin"])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    raise Missing(f"{names[0]} is not installed")


def new_database(server_url):
    """The URL of a new, empty database on this server."""
    name = f"site_{uuid.uuid4().hex[:12]}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server_url.rpartition('/')[0]}/{name}"


class Service:
    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *exception):
        self.stop()


class Postgres(Service):
    def __init__(self):
        initdb = program("initdb")
        self.port = free_port()
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}/postgres"
        self._folder = tempfile.TemporaryDirectory(prefix="solitaire-poker-postgres-")
        self.folder = self._folder.name
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run(initdb, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync")

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -N 300"
        self._run(program("pg_ctl"), "start", "-w", "-l", "server.log", "-o", options)

    def stop(self):
        """With no checkpoint, as in a crash."""
        if Path(self.folder, "postmaster.pid").exists():
            self._run(program("pg_ctl"), "stop", "-w", "-m", "immediate")

    def _run(self, *command):
        subprocess.run(
            [*command, "-D", self.folder],
            user=self.user,
            cwd=self.folder,
            check=True,
            stdout=subprocess.DEVNULL,
        )


class PgBouncer(Service):
    """In transaction mode. Sessions take turns, so nothing can lean on getting the same one."""

    def __init__(self, postgres, pool_size):
        self._program, self._postgres = program("pgbouncer"), postgres
        self.port = free_port()
        self._file = Path(postgres.folder, f"pgbouncer-{self.port}.ini")
        self._file.write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=postgres\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            f"auth_type = any\npool_mode = transaction\ndefault_pool_size = {pool_size}\n"
            "server_round_robin = 1\n"
        )

    def url_for(self, direct_url):
        return direct_url.replace(f":{self._postgres.port}/", f":{self.port}/")

    def start(self):
        self.process = subprocess.Popen([self._program, "-q", self._file], user=self._postgres.user)
        until(lambda: is_listening(self.port), "PgBouncer")

    def stop(self):
        self.process.kill()
        self.process.wait()


class Redis(Service):
    def __init__(self):
        self._program = program("redis-server", "valkey-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        self.process = subprocess.Popen(
            [self._program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""],
            stdout=subprocess.DEVNULL,
        )
        until(lambda: is_listening(self.port), "Redis")

    def stop(self):
        self.process.kill()
        self.process.wait()

    def subscribers(self):
        with redis.Redis.from_url(self.url) as client:
            return len(client.client_list("pubsub"))
