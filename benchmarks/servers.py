"""Starting the servers that are measured, and reading what they use."""

import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager

import psutil

from tests.support.cluster import connect, on_postgres
from tests.support.services import Postgres, Redis, is_listening, new_database
from tests.support.site import ROOT, Site
from tests.support.waiting import until

# Long, since thousands of runs take a while to set up.
RUN_SECONDS = 3600


@contextmanager
def product(workers=None):
    """`solitaire-poker serve` on SQLite or, given a number of workers, PostgreSQL and Redis."""
    with ExitStack() as running:
        options = {"database_url": "", "redis_url": ""}
        if workers:
            options = {
                "database_url": new_database(running.enter_context(Postgres()).url),
                "redis_url": running.enter_context(Redis()).url,
                "arguments": ["--workers", str(workers)],
            }
        options |= {"RUN_SECONDS": RUN_SECONDS, "METRICS_TOKEN": "benchmark"}
        site = Site(running.enter_context(_folder()), **options)
        site.environment["DJANGO_SETTINGS_MODULE"] = "solitaire_poker.settings"
        yield running.enter_context(site)
        if "Traceback" in site.log:
            raise RuntimeError(f"the server logged a fault:\n{site.log}")


@contextmanager
def baseline(name):
    with _folder() as folder:
        site = Site(folder, database_url="", redis_url="")
        del site.environment["DJANGO_SETTINGS_MODULE"]
        daphne = [sys.executable, "-m", "daphne", "-v0", "-b", "127.0.0.1", "-p", str(site.port)]
        site.process = subprocess.Popen(
            [*daphne, f"benchmarks.baselines.{name}:application"], env=site.environment, cwd=ROOT
        )
        try:
            until(lambda: is_listening(site.port), f"the {name} baseline")
            yield site
        finally:
            site.kill()


def _folder():
    # Not under /tmp, which is often memory: a commit must pay for a real disk.
    return tempfile.TemporaryDirectory(prefix=".bench-", dir=ROOT)


def memory(site):
    return sum(process.memory_info().rss for process in _processes(site))


def metrics(site):
    return site.http.get("/metrics", headers={"Authorization": "Bearer benchmark"}).text


def _processes(site):
    server = psutil.Process(site.process.pid)
    # Its workers, but not the house.
    return [server, *(c for c in server.children() if "games.house.thinking" not in c.cmdline())]


def stored_bytes(site):
    """Tables and indexes, compacted."""
    with connect(site) as database:
        if on_postgres(site):
            database.execute("VACUUM FULL")
            sizes = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"
            return int(database.execute(sizes).fetchone()[0])
        copy = site.folder / "compacted.sqlite3"
        copy.unlink(missing_ok=True)
        database.execute("VACUUM INTO ?", [str(copy)])
    return copy.stat().st_size


class RedisMessages:
    """How many messages Redis sent to each worker over a `with` block."""

    def __init__(self, site):
        self._site = site

    def __enter__(self):
        self._before = self._read()
        return self

    def __exit__(self, *exception):
        self.counts = [count - self._before[process] for process, count in self._read().items()]

    def _read(self):
        found = re.findall(r'redis_messages_total{process="(.*)"} (.*)', metrics(self._site))
        return {process: float(count) for process, count in found}


class Meter:
    """Time and CPU over a `with` block. Shares are of one core."""

    def __init__(self, site):
        self._servers = _processes(site)

    def __enter__(self):
        self._before = self._read()
        return self

    def __exit__(self, *exception):
        self.seconds, server, load = (
            b - a for a, b in zip(self._before, self._read(), strict=True)
        )
        self.server_seconds = server
        self.server_share, self.load_share = server / self.seconds, load / self.seconds

    def __str__(self):
        return f"CPU: server {self.server_share:.0%}, load {self.load_share:.0%}"

    def _read(self):
        server = sum(sum(process.cpu_times()[:2]) for process in self._servers)
        return time.perf_counter(), server, time.process_time()
