"""Bad input gets a clear refusal, never a fault, and the game beside it goes on."""

import json
import logging

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from games import rules
from solitaire_poker.logs import Discreet
from tests.support.bots import TOP_ROW
from tests.support.browsers import http_session

pytestmark = pytest.mark.storage

BODIES = {
    "deep": b'{"name":' + b"[" * 1900 + b"]" * 1900 + b"}",
    "no object": b"[1]",
    "no JSON": b"{",
    "wrong types": b'{"type":"place","name":1,"password":[],"n":"0","cell":{},"max_rating":"1"}',
    "huge": b'{"type":"place","name":1e999,"n":1' + b"0" * 999 + b',"cell":"a1","max_rating":1e99}',
    "64 bits": b'{"type":"place","n":9223372036854775808,"cell":"a1","house":9223372036854775808}',
    "NUL": rb'{"type":"\u0000","name":"a\u0000b","password":"\u0000","invite":"\u0000"}',
    "surrogate": rb'{"type":"\ud800","name":"\ud800","password":"\udfff","invite":"\ud800"}',
    "no UTF-8": b'{"name":"\xff\xfe"}',
}


@pytest.fixture
def playing(site):
    player = site.guest()
    return player, player.do("start", player.open())["id"]


@pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
def test_a_bad_body_or_frame_is_refused(site, playing, body):
    player, duel_id = playing
    for path in ("players", "tokens", f"duels/{duel_id}/place", f"duels/{duel_id}/invite"):
        refused = site.http.post(f"/api/v1/{path}", content=body, headers=player.headers)
        assert refused.status_code == 400, path
        assert refused.json()["message"]
    with player.socket(duel_id) as socket:
        socket.next()
        socket.connection.send(body.decode(errors="replace"))
        assert socket.next()["code"] == "invalid"
        socket.connection.send(body)
        assert socket.next()["message"] == "Send JSON in a text frame."
        socket.send("place", n=0, cell="a1")
        assert socket.next()["type"] == "placed"


def test_a_body_is_at_most_64_kb(site):
    def send(size, chunked=False):
        body = b"{}".ljust(size)
        return site.http.post("/api/v1/practice", content=iter([body]) if chunked else body)

    assert send(65536).status_code == send(65536, chunked=True).status_code == 200
    for refused in send(65537), send(65537, chunked=True), send(5_000_000):
        assert (refused.status_code, refused.json()["code"]) == (413, "invalid")
    assert site.http.post("/login/", data={"username": "x" * 70_000}).status_code == 413


def test_a_message_is_at_most_4_kb(playing):
    player, duel_id = playing
    with player.socket(duel_id) as socket:
        socket.next()
        for size, answer in ((4096, "pong"), (4097, "error")):
            socket.connection.send('{"type":"ping"}'.ljust(size))
            assert socket.next()["type"] == answer
        with pytest.raises(ConnectionClosed):
            socket.connection.send(" " * 1_000_000)
            socket.next()
    with player.socket(duel_id) as socket:
        socket.next()
        socket.connection.send(b"\xff", text=True)
        with pytest.raises(ConnectionClosed):
            socket.next()


@pytest.mark.parametrize("text", ["%00", "%ff", "%ed%a0%80", "9" * 30, "<b>", "%0d%0aX: 1", "%25"])
def test_odd_text_in_any_address_or_form_is_no_fault(site, text):
    browser = http_session(site, site.player().name)
    paths = ["/players/{}/", "/duels/{}/", "/?after={}", "/tables/?after={}", "/inbox/?after={}"]
    paths += ["/new/?invite={}", "/names/?invite={}", "/players/?name={}", "/practice/?seed={}"]
    paths += ["/report/?player={}", "/report/?duel={}", "/account/data/{}/", "/login/?next={}"]
    for path in paths:
        answer = browser.get(path.format(text))
        assert answer.status_code < 500, path
        assert "=<b>" not in answer.text and '"<b>' not in answer.text, path
    fields = ("username", "password", "invite", "max_rating", "house", "label", "email", "next")
    form = "&".join(f"{field}={text}" for field in fields)
    kind = {"Content-Type": "application/x-www-form-urlencoded"}
    for path in ("/login/", "/new/", "/account/tokens/", "/account/email/"):
        assert browser.post(path, content=form, headers=kind).status_code < 500, path
    assert browser.post(f"/account/tokens/{text}/revoke/").status_code in (400, 404)


@pytest.mark.parametrize(
    "header",
    [
        ("Content-Type", "a/b; x*=nope''%ff"),
        ("Content-Type", "a/b; charset*=utf-8''%00"),
        ("Content-Type", "multipart/form-data; boundary=b"),
        ("Daphne-Root-Path", b"\xe9"),
    ],
)
def test_an_odd_header_or_part_is_no_fault(site, header):
    part = b"--b\r\nContent-Disposition: form-data; name*=nope''%ff\r\n\r\nx\r\n--b--"
    assert site.http.post("/login/", content=part, headers=[header]).status_code in (400, 403)


def test_a_form_is_left_for_django_to_read_off_the_loop(site):
    # Twisted would give up on this one, with a bare 400 that has none of our headers.
    kind = {"Content-Type": "multipart/form-data; boundary=b"}
    refused = site.http.post("/api/v1/tokens", content=b"no parts", headers=kind)
    assert refused.json()["code"] == "invalid"


def test_a_flood_of_the_protocols_own_pings_closes_the_socket(playing):
    player, duel_id = playing
    with player.socket(duel_id) as socket, pytest.raises(ConnectionClosed):
        assert socket.connection.ping().wait(30)
        for _ in range(5000):
            socket.connection.ping()
        socket.until("never")


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)
messages = values | st.fixed_dictionaries(
    {"type": st.sampled_from(["place", "place", "start", "sync", "ping", "read"]) | values},
    optional={"n": st.integers(-1, 4) | values, "cell": st.sampled_from(TOP_ROW[:5]) | values},
)


def test_any_message_gets_an_answer_and_the_run_stays_lawful(site, playing):
    player, duel_id = playing
    with player.socket(duel_id) as socket:
        socket.next()

        @settings(max_examples=300)
        @given(messages)
        def exchange(message):
            socket.connection.send(json.dumps(message))
            answer = socket.next()
            assert answer.get("code") in (None, "invalid", "out_of_order", "cell_taken"), message

        exchange()
    run = player.duel(duel_id)["runs"][0]
    cards, cells = ([move[key] for move in run["moves"]] for key in ("card", "cell"))
    assert rules.score(cards, cells) == run["score"]


def test_a_log_line_hides_seeds_cards_and_secrets():
    secrets = ["ab" * 32, "'Ah'", "Kd 7c", "sp_" + "x" * 43, "me:hunter2"]
    text = "row ({}, {}, {}) {} redis://{}@host".format(*secrets)
    line = Discreet().format(logging.makeLogRecord({"msg": text}))
    assert [secret for secret in secrets if secret in line] == []
    assert "@host" in line
