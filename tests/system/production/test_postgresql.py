"""Other ways to PostgreSQL: PgBouncer in transaction mode, a socket, and a list of hosts."""

from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import psycopg
import pytest
from redis import Redis as Client

from tests.support.bots import TOP_ROW
from tests.support.cluster import sql
from tests.support.services import PgBouncer, Postgres, Redis, free_port, new_database
from tests.support.site import Site
from tests.support.waiting import until

POOL = 3
# What a transaction of ours is given, and a query that would open a cursor on the server.
PROBE = """
from django.db import connection, transaction
from games.models import Player
from solitaire_poker.server import database

database.release_abandoned_locks()
for _ in range(4):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SHOW idle_in_transaction_session_timeout")
        limit = cursor.fetchone()[0]
        cursor.execute("SHOW TimeZone")
        print(limit, cursor.fetchone()[0])
    list(Player.objects.iterator(chunk_size=1))
"""


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as postgres:
        with psycopg.connect(postgres.url, autocommit=True) as connection:
            connection.execute("ALTER ROLE postgres SET TimeZone = 'Asia/Tokyo'")
        yield postgres


def test_two_processes_migrate_and_serve_through_a_small_pool(postgres, tmp_path):
    def duel(n):
        alice, bob = sites[n % 2].player(), sites[1 - n % 2].player()
        duel_id = alice.challenge(bob)
        with bob.socket(duel_id) as socket:
            socket.until("duel")
            alice.play(duel_id, TOP_ROW[:10])
            socket.until("progress", placed=10)
        assert alice.get("/me/data")
        return bob.play(duel_id, TOP_ROW[:10])["outcome"]

    with PgBouncer(postgres, POOL) as pooler, Redis() as redis:
        url = pooler.url_for(new_database(postgres.url))
        settings = {"database_url": url, "redis_url": redis.url[:-1] + "3", "RATE_LIMITS": "on"}
        sites = [Site(tmp_path / name, **settings) for name in "ab"]
        try:
            for site in sites:
                site.launch()
            for site in sites:
                until(site.is_up, "the server", patience=90)
            with ThreadPoolExecutor(4) as threads:
                assert list(threads.map(duel, range(4))) == ["draw"] * 4
            with Client.from_url(settings["redis_url"], decode_responses=True) as client:
                channels, keys = client.pubsub_channels(), client.keys()
            prefix = f"solitaire-poker:3:{url.rpartition('/')[2]}"
            assert channels and keys
            assert [name for name in channels + keys if not name.startswith(prefix)] == []
            probed = sites[0].command("shell", "-v0", "-c", PROBE)
            assert probed.stdout.splitlines() == ["10s UTC"] * 4, probed.stderr
        finally:
            for site in sites:
                site.stop()
        # Nothing of ours stays on the sessions that the pooler lends to others.
        for _ in range(POOL):
            assert sql(sites[0], "SHOW idle_in_transaction_session_timeout") == [("0",)]
        assert sql(sites[0], "SELECT * FROM pg_locks WHERE locktype = 'advisory'") == []
    assert [site.log for site in sites if "ERROR" in site.log] == []


def test_a_list_of_hosts_is_tried_down_to_a_socket(postgres, tmp_path):
    hosts = f"127.0.0.1:{free_port()},{quote(postgres.folder, safe='')}:{postgres.port}"
    site = Site(tmp_path, database_url=f"postgresql://postgres@{hosts}/postgres", redis_url="")
    probe = PROBE.replace("list(Player.objects.iterator(chunk_size=1))", "")
    probed = site.command("shell", "-v0", "-c", probe)
    assert probed.stdout.splitlines() == ["10s UTC"] * 4, probed.stderr
