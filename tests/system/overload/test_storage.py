"""While moves cannot be stored /healthz says so, and afterwards they work with no restart."""

import resource
from contextlib import contextmanager

import psutil
import psycopg
import pytest

from tests.support.services import Postgres
from tests.support.site import migrated_database
from tests.support.waiting import until


def check_moves_around(site, fault):
    player = site.guest()
    player.do("start", duel_id := player.open())
    with player.socket(duel_id) as table:
        table.until("duel")
        with fault:
            until(lambda: site.http.get("/healthz").status_code == 503, "/healthz to say no")
            table.send("place", n=0, cell="a1")
            assert table.next()["code"] == "unavailable"
            posted = player.request("POST", f"/duels/{duel_id}/place", n=0, cell="a1")
            assert posted.status_code == player.request("POST", "/duels").status_code == 503
        table.send("place", n=0, cell="b1")
        assert table.until("placed")["cell"] == "b1"
    assert player.place(duel_id, ["c1"], first=1)
    assert all(player.open() for _ in range(3))
    until(site.is_up, "/healthz to say yes")
    assert "Traceback" not in site.log, site.log


def test_postgresql_turns_read_only_and_back(new_site):
    @contextmanager
    def read_only():
        """As in a failover: sessions end, and those begun meanwhile stay read-only for good."""
        name = url.rpartition("/")[2]
        with psycopg.connect(postgres.url, autocommit=True) as admin:
            admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
            ending = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s"
            admin.execute(ending, [name])
            yield
            admin.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")

    with Postgres() as postgres:
        site = new_site(database_url=(url := migrated_database(postgres.url)), redis_url="")
        check_moves_around(site, read_only())
        site.stop()


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux changes another process's limits")
def test_the_disk_takes_no_more(new_site):
    @contextmanager
    def full():
        server = psutil.Process(site.process.pid)
        limits = server.rlimit(resource.RLIMIT_FSIZE)
        # Room for the log's lines, and none for a page of the database.
        server.rlimit(resource.RLIMIT_FSIZE, (4000, limits[1]))
        yield
        server.rlimit(resource.RLIMIT_FSIZE, limits)

    site = new_site(database_url="", redis_url="")
    check_moves_around(site, full())
