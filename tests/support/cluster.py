"""Several server processes that serve one site, and a way into their database."""

import os
import sqlite3
from contextlib import closing, contextmanager

import psycopg

from solitaire_poker.environment import SQLITE_FILE
from tests.support.services import Postgres, Redis, Service
from tests.support.site import Site, migrated_database
from tests.support.waiting import until


class Cluster(Service):
    """Its `sites` start together on a new database.

    On PostgreSQL each has a data folder of its own, as separate machines have. With no URL they
    follow `Site`: the suite's services if it has any, or else one SQLite file and no Redis.
    """

    def __init__(self, folder, count, server_url=None, redis_url=None, **settings):
        server_url = server_url or os.environ.get("TEST_DATABASE_URL")
        url = server_url and migrated_database(server_url)
        urls = {"database_url": url, "redis_url": redis_url}
        folders = [folder / f"machine-{n if server_url else 0}" for n in range(count)]
        self.sites = [Site(folder, **urls, **settings) for folder in folders]

    def start(self):
        for site in self.sites:
            site.launch()
        for site in self.sites:
            until(site.is_up, "the server", patience=90)

    def stop(self):
        for site in self.sites:
            site.kill()


@contextmanager
def on_own_services(folder, count, **settings):
    """A cluster whose `postgres` and `redis` a test may stop."""
    with (
        Postgres() as postgres,
        Redis() as redis,
        Cluster(folder, count, postgres.url, redis.url, **settings) as cluster,
    ):
        cluster.postgres, cluster.redis = postgres, redis
        yield cluster
    for site in cluster.sites:
        assert "Traceback" not in site.log, site.log


def on_postgres(site):
    return bool(site.environment["DATABASE_URL"])


def connect(site):
    if on_postgres(site):
        return closing(psycopg.connect(site.environment["DATABASE_URL"], autocommit=True))
    return closing(sqlite3.connect(site.folder / SQLITE_FILE, timeout=30, isolation_level=None))


def sql(site, statement, *values):
    """Run one statement, with %s for each value, and give its rows."""
    with connect(site) as database:
        if not on_postgres(site):
            statement = statement.replace("%s", "?")
        cursor = database.execute(statement, values)
        return cursor.fetchall() if cursor.description else []


def shorten(site, duel_id, seconds):
    """Give a duel that nobody has started a short clock, on a site whose others are long."""
    sql(site, "UPDATE games_duel SET seconds = %s WHERE id = %s", seconds, duel_id)
