"""Each rate lets its share through, then answers `rate_limited` with a time to wait."""

import socket as sockets
from contextlib import ExitStack

import pytest
from django.core.cache import cache
from django.test import Client
from websockets.exceptions import ConnectionClosed

from games import players
from games.core import rates
from games.live.consumer import MAX_SOCKETS_A_PLAYER, MAX_SOCKETS_AN_ADDRESS, MESSAGE_BURST
from games.rules import CELLS
from lobby.clubs import founding
from tests.lobby.push.stand_in import Device
from tests.support.bots import PASSWORD, TOP_ROW
from tests.support.duels import SEED, finished, registered, table
from tests.support.site import ROOT, Site
from tests.support.waiting import until

# Allowed for the test, and never posted to.
PUSH_ORIGIN = "http://127.0.0.1:9"


def calls(alice, bob):
    """For each rate, its nth use."""
    club = founding.found(registered("carol"), "Closed").slug
    over, empty = [finished(alice, bob).id for _ in range(3)], table(alice)
    board = Client().get("/api/v1/puzzles/1").json()["board"]
    empty_cell = next(cell for cell in CELLS if cell not in board)
    return {
        "guests": lambda n: ("/guests", {}),
        "accounts": lambda n: ("/players", {"name": f"new{n}", "password": PASSWORD}),
        "sign_ins": lambda n: ("/tokens", {"name": "bob", "password": PASSWORD}),
        "wrong_passwords": lambda n: ("/tokens", {"name": "bob", "password": str(n)}),
        "tables": lambda n: ("/duels", {}),
        "invitations": lambda n: (f"/duels/{empty}/invite", {"name": ("bob", "carol")[n % 2]}),
        "phrases": lambda n: (f"/duels/{over[0]}/say", {"phrase": "thanks"}),
        "reports": lambda n: ("/reports", {"player": "bob", "reason": "other"}),
        "exports": lambda n: ("/me/data", None),
        "reviews": lambda n: (f"/duels/{over[n]}/review", None),
        "hints": lambda n: ("/practice/hint", {"seed": SEED, "cells": TOP_ROW[:49]}),
        "debriefs": lambda n: (f"/duels/{over[n]}/debrief", None),
        "tournaments": lambda n: ("/tournaments", {"name": f"Evening {n}"}),
        "clubs": lambda n: ("/clubs", {"name": f"Club {n}"}),
        "club_codes": lambda n: (f"/clubs/{club}/join", {"code": f"wrong{n}"}),
        "puzzles": lambda n: ("/puzzles/1/answer", {"cell": empty_cell}),
        "subscriptions": lambda n: ("/me/push", Device(f"{PUSH_ORIGIN}/{n}", []).subscription),
        "changes": lambda n: ("/inbox/read", {}),
    }


@pytest.fixture
def limit_to_two(settings, monkeypatch):
    def limit_to_two(what):
        cache.clear()
        settings.RATE_LIMITS, settings.PUSH_ORIGINS = True, [PUSH_ORIGIN]
        monkeypatch.setitem(rates.RATES, what, rates.RATES[what]._replace(most=2))

    return limit_to_two


@pytest.mark.parametrize("what", sorted(rates.RATES.keys() - {"mails", "device_links"}))
def test_a_rate(client, db, limit_to_two, what):
    alice, bob = registered("alice"), registered("bob")
    call, headers = calls(alice, bob)[what], {"Authorization": f"Bearer {players.new_token(alice)}"}
    limit_to_two(what)
    answers = []
    for path, body in map(call, range(3)):
        send = client.get if body is None else client.post
        answers.append(
            send(f"/api/v1{path}", body, content_type="application/json", headers=headers)
        )
    assert [answer.status_code == 429 for answer in answers] == [False, False, True]
    assert answers[2].json()["code"] == "rate_limited"
    assert 0 < int(answers[2]["Retry-After"]) <= rates.RATES[what].seconds


@pytest.mark.parametrize(
    ("what", "path", "form"),
    [
        ("mails", "/password/", {"email": "a@example.org"}),
        ("wrong_passwords", "/login/", {"username": "a", "password": "b"}),
        ("tables", "/new/", {}),
        ("guests", "/duels/quick/", {}),
        ("device_links", "/account/device/", {}),
    ],
)
def test_forms_count_too(client, db, settings, limit_to_two, what, path, form):
    settings.MAIL_CONFIGURED = True
    if what == "device_links":
        client.force_login(players.new_guest())
    limit_to_two(what)
    answers = []
    for _ in range(3):
        answers.append(client.post(path, form))
        if what == "guests":
            client.cookies.clear()
    assert [answer.status_code == 429 for answer in answers] == [False, False, True]
    assert "Too many requests" in answers[2].text
    assert answers[2]["Retry-After"]


def test_the_manual_states_each_rate():
    manual = (ROOT / "docs/limits.md").read_text()
    for what, rate in rates.RATES.items():
        assert f"| `{what}` | {rate.most:,} in {rate.seconds // 60} min |" in manual


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("guarded"), RATE_LIMITS="on", METRICS_TOKEN="t") as site:
        yield site
    assert "Traceback" not in site.log, site.log


def test_a_club_behind_one_address_plays_at_full_speed(guarded):
    club = [guarded.player() for _ in range(40)] + [guarded.guest() for _ in range(40)]
    duel_id = club[0].challenge(club[1])
    assert club[0].play(duel_id)["runs"][0]["placed"] == 50
    with club[1].socket(duel_id) as socket:
        socket.send("start")
        for n, cell in enumerate(TOP_ROW):
            socket.send("place", n=n, cell=cell)
        socket.until("duel", state="over")


def test_a_flood_of_messages_is_refused_and_the_socket_recovers(guarded):
    player = guarded.guest()
    with player.socket(player.open()) as socket:
        socket.next()
        for _ in range(4 * MESSAGE_BURST):
            socket.send("ping")
        answers = [socket.next() for _ in range(4 * MESSAGE_BURST)]
        assert {answer["type"] for answer in answers[:MESSAGE_BURST]} == {"pong"}
        assert {"code": "rate_limited", "retry_after": 1}.items() <= next(
            answer for answer in answers if answer["type"] == "error"
        ).items()
        until(lambda: socket.send("ping") or socket.next()["type"] == "pong")


@pytest.mark.parametrize(
    ("who", "most"), [(Site.guest, MAX_SOCKETS_A_PLAYER), (Site.visitor, MAX_SOCKETS_AN_ADDRESS)]
)
def test_a_player_or_an_address_has_a_bounded_number_of_sockets(guarded, who, most):
    player, duel_id = who(guarded), guarded.guest().open()
    with ExitStack() as opened:
        tabs = [opened.enter_context(player.socket(duel_id)) for _ in range(most)]
        assert {tab.next()["type"] for tab in tabs} == {"duel"}
        with player.socket(duel_id) as extra:
            assert extra.next()["code"] == "rate_limited"
            with pytest.raises(ConnectionClosed):
                extra.next()


def test_a_watcher_who_stops_reading_is_dropped(new_site):
    def open_sockets():
        metrics = site.http.get("/metrics", headers={"Authorization": "Bearer t"}).text
        return float(metrics.partition("\nsolitaire_poker_sockets ")[2].split()[0])

    site = new_site(METRICS_TOKEN="t")
    alice, bob = site.guest(), site.guest()
    alice.play(duel_id := alice.challenge(bob)), bob.play(duel_id)
    with sockets.socket() as deaf:
        deaf.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
        deaf.connect(("127.0.0.1", site.port))
        deaf.sendall(
            f"GET /ws/duels/{duel_id}/ HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\n"
            "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        until(lambda: open_sockets() == 1, "the watcher")
        # Each answer is 13 KB, and the system's own buffers hold a few megabytes.
        deaf.sendall(b'\x81\x8f\0\0\0\0{"type":"sync"}' * 1000)
        until(lambda: open_sockets() == 0, "the watcher to be dropped")
    assert alice.duel(duel_id)["state"] == "over"
