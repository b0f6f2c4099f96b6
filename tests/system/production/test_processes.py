"""One site on several processes, with PostgreSQL and Redis."""

import re
from contextlib import ExitStack

import httpx
import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from games.live.consumer import MAX_SOCKETS_A_PLAYER
from tests.support.bots import PASSWORD, TOP_ROW, Socket
from tests.support.browsers import http_session
from tests.support.cluster import on_own_services
from tests.support.site import Site, migrated_database
from tests.support.waiting import until


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Three machines that start together on an empty database."""
    with on_own_services(tmp_path_factory.mktemp("three"), 3, RATE_LIMITS="on") as cluster:
        yield cluster


def until_run(socket, seat, state):
    while (seat, state) not in [(r["seat"], r["state"]) for r in socket.until("duel")["runs"]]:
        pass


def test_two_players_and_a_watcher_on_three_processes(cluster):
    one, two, three = cluster.sites
    alice, bob = one.player(), two.player()
    with Socket(three, "/ws/lobby/") as lobby:
        duel_id = alice.open()
        while duel_id not in str(lobby.next()):
            pass
    with (
        alice.socket(duel_id) as first,
        bob.socket(duel_id) as second,
        three.visitor().socket(duel_id) as watcher,
    ):
        watcher.until("duel")
        bob.do("accept", duel_id)
        first.send("start")
        until_run(second, 0, "playing"), until_run(watcher, 0, "playing")
        first.send("place", n=0, cell="c3")
        card = first.until("placed")["card"]
        second.until("progress", placed=1), watcher.until("progress", placed=1)
        first.send("finish")
        until_run(second, 0, "done")
        assert f'"{card}"' not in "".join(second.heard + watcher.heard)
        second.send("start")
        until_run(watcher, 1, "playing"), until_run(first, 1, "playing")
        for n, cell in enumerate(TOP_ROW):
            second.send("place", n=n, cell=cell)
            told = [socket.until("placed", seat=1) for socket in (second, first, watcher)]
            assert len({(m["n"], m["card"], m["score"]) for m in told}) == 1
        assert watcher.until("duel", state="over")["seed"]


def test_a_session_holds_on_any_machine_and_ends_on_all(cluster):
    one, two, _ = cluster.sites
    player = one.player()
    browser = http_session(one, player.name)
    cookie = {"Cookie": f"sessionid={browser.cookies['sessionid']}"}
    assert two.http.get("/api/v1/me", headers=cookie).json()["name"] == player.name
    with Socket(two, f"/ws/duels/{player.open()}/", cookie, origin=two.url) as socket:
        assert socket.next()["my_seat"] == 0
        browser.post("/logout/")
        assert socket.next()["code"] == "unauthorized"
        with pytest.raises(ConnectionClosed):
            socket.next()


def test_a_rate_is_counted_across_processes(cluster):
    name = cluster.sites[0].player().name
    codes = [
        cluster.sites[n % 3].visitor().refusal("/tokens", name=name, password=f"guess {n}")
        for n in range(11)
    ]
    assert codes == ["unauthorized"] * 10 + ["rate_limited"]
    refused = cluster.sites[2].visitor().request("POST", "/tokens", name=name, password=PASSWORD)
    assert 0 < int(refused.headers["Retry-After"]) <= 300


def test_a_players_sockets_are_counted_across_processes(cluster):
    def is_refused():
        with player.on(other).socket(duel_id) as extra:
            return extra.next().get("code") == "rate_limited"

    one, other, _ = cluster.sites
    player = one.guest()
    duel_id = player.open()
    with ExitStack() as opened:
        for _ in range(MAX_SOCKETS_A_PLAYER):
            assert opened.enter_context(player.socket(duel_id)).next()["type"] == "duel"
        until(is_refused, "the other process to refuse")
    until(lambda: not is_refused(), "the other process to let them in again")


def test_workers_share_a_port_and_their_metrics_and_one_that_dies_is_replaced(cluster, tmp_path):
    urls = {"database_url": migrated_database(cluster.postgres.url), "redis_url": cluster.redis.url}
    with Site(tmp_path, arguments=["--workers", "2"], METRICS_TOKEN="t", **urls) as site:
        supervisor = psutil.Process(site.process.pid)
        site.http = httpx.Client(
            base_url=site.url, headers={"Connection": "close"}, trust_env=False
        )
        guest = site.guest()
        guest.do("start", duel_id := guest.open())
        guest.place(duel_id, TOP_ROW[:10])
        victim, survivor = supervisor.children()
        victim.kill()
        until(lambda: len(set(supervisor.children()) - {victim}) == 2, "a new worker")
        guest.place(duel_id, TOP_ROW[10:20], first=10)
        metrics = site.http.get("/metrics", headers={"Authorization": "Bearer t"}).text
        assert re.search(r"^solitaire_poker_moves_total 20\.0$", metrics, re.MULTILINE)
    assert site.process.returncode == 0
    assert not survivor.is_running()
