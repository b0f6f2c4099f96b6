"""Two processes, while Redis, PostgreSQL or one of the two goes away and comes back."""

import random
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.support.bots import TOP_ROW
from tests.support.cluster import connect, on_own_services, shorten, sql
from tests.support.waiting import until
from tests.system.faults import SOAK
from tests.system.faults.audit import audit
from tests.system.faults.crowd import Crowd

ROUNDS = 3 if SOAK else 1


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with on_own_services(tmp_path_factory.mktemp("cluster"), 2) as cluster:
        yield cluster


@contextmanager
def down(service):
    service.stop()
    try:
        yield
    finally:
        service.start()


@contextmanager
def frozen(server):
    """It refuses nothing and answers nothing, like a machine that has lost its network."""
    server.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)


def being_watched(site):
    """A player in mid-run whose cards anyone may see, and the duel's id."""
    player, rival = site.player(), site.player()
    duel_id = player.challenge(rival)
    rival.play(duel_id, [])
    player.do("start", duel_id)
    return player, duel_id


@pytest.mark.parametrize("fault", [down, frozen] if SOAK else [down])
def test_without_redis_moves_are_acknowledged_and_watchers_catch_up(cluster, fault):
    one, other = cluster.sites
    with Crowd(cluster.sites) as crowd:
        for __ in range(ROUNDS):
            player, duel_id = being_watched(one)
            with other.visitor().socket(duel_id) as watcher:
                watcher.until("duel")
                with fault(cluster.redis):
                    player.place(duel_id, TOP_ROW[:3])
                    assert [watcher.until("placed")["n"] for __ in range(3)] == [0, 1, 2]
                    crowd.wait_for_moves()
                    player.place(duel_id, TOP_ROW[3:5], first=3)
                player.do("finish", duel_id)
                assert [watcher.until("placed")["n"] for __ in range(2)] == [3, 4]
                watcher.until("duel", state="over")
            until(lambda: cluster.redis.subscribers() == 2, "both processes to subscribe again")
    assert not crowd.setbacks
    audit(one, crowd.players, crowd.acknowledged)


def test_without_postgresql_moves_are_refused_and_none_is_lost(cluster):
    one, other = cluster.sites
    processes = [site.process for site in cluster.sites]
    with Crowd(cluster.sites) as crowd:
        for __ in range(ROUNDS):
            player, duel_id = being_watched(one)
            with player.on(other).socket(duel_id) as socket:
                socket.until("duel")
                with down(cluster.postgres):
                    socket.send("place", n=0, cell="a1")
                    assert socket.next().items() >= {"code": "unavailable", "n": 0}.items()
                    refused = player.request("POST", f"/duels/{duel_id}/place", n=0, cell="a1")
                    assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
                    assert refused.headers["Retry-After"]
                    for path in ("/healthz", "/", f"/duels/{duel_id}/"):
                        assert one.http.get(path).status_code == 503, path
                # At the first try, and on the same socket.
                socket.send("place", n=0, cell="b1")
                assert socket.next().items() >= {"type": "placed", "cell": "b1"}.items()
                assert player.place(duel_id, ["c1"], first=1)
            crowd.wait_for_moves()
    assert crowd.setbacks["unavailable"]
    assert [site.process for site in cluster.sites if site.is_up()] == processes
    audit(one, crowd.players, crowd.acknowledged)


def test_one_process_takes_over_from_another_and_that_is_no_outage(cluster):
    chance = random.Random(2)
    with Crowd(cluster.sites) as crowd:
        for __ in range(10 if SOAK else 1):
            victim, survivor = chance.sample(cluster.sites, 2)
            player, rival = victim.player(), victim.player()
            duel_id = player.challenge(rival)
            shorten(victim, duel_id, 1)
            rival.play(duel_id, [])
            time.sleep(chance.uniform(0, 0.5))
            player.do("start", duel_id)
            victim.kill()
            with survivor.visitor().socket(duel_id) as watcher:
                assert watcher.until("duel", state="over")["rated"]
            crowd.wait_for_moves()
            victim.start()
    audit(survivor, crowd.players, crowd.acknowledged)


if SOAK:

    def test_a_process_that_freezes_in_a_transaction_frees_its_locks(cluster):
        one, other = cluster.sites
        player, duel_id = being_watched(one)
        blocked = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
        with connect(one) as holder, ThreadPoolExecutor(1) as thread:
            holder.execute("BEGIN")
            holder.execute("SELECT 1 FROM games_run WHERE duel_id = %s FOR UPDATE", [duel_id])
            finish = thread.submit(player.request, "POST", f"/duels/{duel_id}/finish")
            until(lambda: sql(one, blocked), "the request to wait for the lock")
            with frozen(one):
                holder.execute("COMMIT")
                assert player.on(other).place(duel_id, ["a1"])
            assert finish.result().status_code == 503
        assert player.do("finish", duel_id)["runs"][0]["placed"] == 1
