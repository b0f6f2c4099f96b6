"""What a proxy's headers say, and what is logged when the proxy and the settings disagree."""

from ipaddress import ip_network

import pytest
from django.middleware.csrf import CsrfViewMiddleware

from games.core import logs
from games.live.handshake import is_our_origin
from solitaire_poker.server.proxy import see_through_proxy

PROXY, STRANGER, CLIENT = "127.0.0.1", "127.0.0.2", "203.0.113.10"
RIGHT = {"x_forwarded_for": CLIENT, "x_forwarded_proto": "https"}


@pytest.fixture(autouse=True)
def behind_a_proxy(settings):
    settings.TRUSTED_PROXIES = [ip_network(PROXY)]
    settings.ALLOWED_HOSTS = ["poker.example"]
    settings.SECURE_SSL_REDIRECT = True
    logs._quiet_until.clear()


def request(peer=PROXY, path="/", **headers):
    headers = {"host": "poker.example"} | headers
    lines = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": "http", "scheme": "http", "path": path, "client": [peer, 1], "headers": lines}
    see_through_proxy(scope)
    return scope


@pytest.mark.parametrize(
    ("forwarded", "client"),
    [
        (f"{CLIENT}:50001", CLIENT),
        (f"198.51.100.1, {CLIENT}:50001, {PROXY}:443", CLIENT),
        (f"::ffff:{CLIENT}", CLIENT),
        ("[2001:db8::1]:50001", "2001:db8::1"),
        ("[2001:DB8::1]", "2001:db8::1"),
        ("2001:db8::1:50001", "2001:db8::1"),
        ("2001:db8::1", "2001:db8::1"),
        (f"{CLIENT}, unknown", PROXY),
    ],
)
def test_a_client_has_one_address_however_it_is_spelled(forwarded, client):
    assert request(x_forwarded_for=forwarded)["client"][0] == client
    assert request(STRANGER, x_forwarded_for=forwarded)["client"][0] == STRANGER


@pytest.mark.parametrize(
    ("sent", "logged"),
    [
        (RIGHT | {"peer": STRANGER}, f"'{STRANGER}', which is not trusted"),
        ({"x_forwarded_for": CLIENT}, "must send X-Forwarded-Proto"),
        ({"x_forwarded_proto": "https"}, "sends no X-Forwarded-For"),
        (RIGHT | {"host": "www.poker.example"}, "add it to SOLITAIRE_POKER_HOSTS"),
        (RIGHT | {"origin": "https://club.example"}, "add it to SOLITAIRE_POKER_ORIGINS"),
        (RIGHT | {"x_forwarded_prefix": "/poker"}, "a sub-path is not supported"),
    ],
)
def test_a_wrong_set_up_is_logged_once(caplog, sent, logged):
    request(**RIGHT, origin="https://poker.example"), request(path="/healthz", host="127.0.0.1")
    assert caplog.messages == []
    request(**sent), request(**sent)
    [line] = caplog.messages
    assert logged in line


def test_a_tls_proxy_that_nobody_mentioned_is_logged(settings, caplog):
    settings.TRUSTED_PROXIES, settings.SECURE_SSL_REDIRECT = [], False
    request(origin="http://poker.example")
    assert caplog.messages == []
    request(origin="https://poker.example")
    assert "SOLITAIRE_POKER_TRUSTED_PROXIES" in caplog.text


@pytest.mark.parametrize(
    ("origin", "allowed"),
    [
        ("https://a.club.example", True),
        ("https://club.example", True),
        ("https://exact.example", True),
        ("https://a.exact.example", False),
        ("http://a.club.example", False),
        ("https://a.club.example:8443", False),
        ("https://otherclub.example", False),
        ("null", False),
    ],
)
def test_sockets_and_forms_trust_the_same_origins(settings, rf, origin, allowed):
    settings.CSRF_TRUSTED_ORIGINS = ["https://*.club.example", "https://exact.example"]
    form = rf.post("/", headers={"Host": "poker.example", "Origin": origin})
    assert CsrfViewMiddleware(print)._origin_verified(form) == allowed
    assert is_our_origin(origin, "poker.example") == allowed
