"""A server whose threads are all taken: what it does first, what it drops and what it refuses."""

import re
import socket
from contextlib import ExitStack, contextmanager

import pytest
from django.templatetags.static import static
from django.urls import URLResolver, get_resolver

from games.runtime.threads import PAGE_THREADS
from solitaire_poker.server import priorities
from tests.support.waiting import PATIENCE, until


def control(site, query=""):
    return site.http.get(f"/test/control?{query}").json()


@pytest.fixture
def ask(rigged):
    """Sends a request, and gives its connection without waiting for the answer."""

    def ask(path, *headers):
        connection = socket.create_connection(("127.0.0.1", rigged.port), PATIENCE)
        head = [f"GET {path} HTTP/1.1", "Host: 127.0.0.1", *headers, "", ""]
        connection.sendall("\r\n".join(head).encode())
        return connections.enter_context(connection)

    with ExitStack() as connections:
        yield ask


@contextmanager
def threads_taken(site, ask, full_after=1000):
    control(site, f"reset={full_after}")
    for _ in range(PAGE_THREADS):
        ask("/test/hold")
    until(lambda: control(site)["held"] == PAGE_THREADS, "every thread to be taken")
    try:
        yield
    finally:
        control(site, f"release={control(site)['held']}")
        until(lambda: not control(site)["held"], "the threads to be free")


def wait_for_queues(site, **lengths):
    until(lambda: lengths.items() <= control(site)["waiting"].items(), f"queues of {lengths}")


def test_order_bounds_and_abandoned_work(rigged, ask):
    player = rigged.guest()
    player.do("start", duel_id := player.open(friend=True))
    upgrade = ["Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13"]
    upgrade += [f"Sec-WebSocket-Key: {'A' * 22}==", f"Authorization: Bearer {player.token}"]
    with threads_taken(rigged, ask):
        abandoned = [ask("/test/games/abandoned") for _ in range(30)]
        abandoned.append(ask(f"/ws/duels/{duel_id}/", *upgrade))
        wait_for_queues(rigged, games=30, sockets=1)
        refused = rigged.http.get("/test/games/one-too-many", headers={"Accept-Language": "fr"})
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "3")
        assert "Le site est complet" in refused.text
        assert int(refused.headers["Refresh"]) >= 3
        for connection in abandoned:
            connection.close()
        wait_for_queues(rigged, games=0, sockets=0)

        page = ask("/test/pages/page")
        wait_for_queues(rigged, pages=1)
        tables = [ask("/test/games/table") for _ in range(3)]
        wait_for_queues(rigged, games=3)
        # Neither a posted move, /healthz nor a static file waits behind them.
        assert player.place(duel_id, ["a1"])[0]["n"] == 0
        assert rigged.http.get("/healthz").status_code == 200
        assert rigged.http.get(static("js/table/link.js")).status_code == 200
        assert control(rigged)["done"] == []

        control(rigged, "release=1")
        assert all(b" 200 " in each.recv(100) for each in (*tables, page))
        assert control(rigged)["done"] == [*["table"] * 3, "page"]
    metrics = rigged.http.get("/metrics", headers={"Authorization": "Bearer t"}).text
    assert re.search(r'dropped_total{pool="games",reason="abandoned"} 30\b', metrics)


def test_a_full_site_turns_new_games_away_and_lets_running_ones_finish(rigged, ask):
    player, late = rigged.guest(), rigged.guest()
    player.do("start", duel_id := player.open(friend=True))
    logged = len(rigged.log)
    with player.socket(duel_id) as table, threads_taken(rigged, ask, full_after=2):
        ask("/test/games/waits")
        until(lambda: "The site is full" in rigged.log[logged:], "the site to be full")
        page = rigged.http.post("/duels/quick/")
        assert (page.status_code, page.headers["Retry-After"]) == (503, "30")
        assert "no room for a new one" in page.text
        assert "Refresh" not in page.headers
        assert late.request("POST", "/duels").json()["message"].startswith("The site is full.")
        table.until("duel")
        table.send("place", n=0, cell="a1")
        table.until("placed")
        table.send("finish")
        assert table.until("duel")["runs"][0]["state"] == "done"
    until(lambda: late.request("POST", "/duels", friend=True).is_success, "room again")
    control(rigged, "reset=1000")


def test_every_name_that_has_a_priority_is_that_of_a_route():
    def names(patterns, prefix=""):
        for each in patterns:
            if isinstance(each, URLResolver):
                yield from names(
                    each.url_patterns, f"{each.namespace}:" if each.namespace else prefix
                )
            else:
                yield f"{prefix}{each.name}"

    routes = list(names(get_resolver().url_patterns))
    for name in set().union(*priorities.POSTS.values(), *priorities.GETS.values()):
        assert name in routes, name
