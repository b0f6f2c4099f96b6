"""Who may do what: sockets that outlive their right, foreign origins, CSRF and redirects."""

import re

import pytest
from django.test import Client
from django.urls import get_resolver
from django.urls.resolvers import RoutePattern
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.bots import PASSWORD, Socket
from tests.support.browsers import http_session
from tests.support.duels import registered, table

CHANGE = {"password": PASSWORD, "new_password": "a straight beats a flush"}


def revoke(site, player, browser):
    [token] = player.get("/me/tokens")["items"]
    browser.post(f"/account/tokens/{token['id']}/revoke/")


def ban(site, player, browser):
    moderator = site.player()
    assert site.command("moderator", moderator.name).returncode == 0
    admin = http_session(site, moderator.name)
    found = admin.get("/admin/games/player/", params={"q": player.name}).text
    chosen = re.search(r'name="_selected_action" value="(\d+)"', found)[1]
    admin.post("/admin/games/player/", data={"action": "ban", "_selected_action": chosen})


ENDINGS = {
    "sign out": (lambda site, player, browser: browser.post("/logout/"), ["cookie"]),
    "revoke": (revoke, ["token"]),
    "password": (
        lambda site, player, browser: player.post("/me/password", **CHANGE),
        ["cookie", "token"],
    ),
    "delete": (
        lambda site, player, browser: player.post("/me/delete", password=PASSWORD),
        ["cookie", "token"],
    ),
    "ban": (ban, ["cookie", "token"]),
}


@pytest.mark.storage
@pytest.mark.parametrize(("end", "closed"), ENDINGS.values(), ids=ENDINGS)
def test_an_open_socket_ends_with_what_let_it_in(site, end, closed):
    player = site.player()
    browser, path = http_session(site, player.name), f"/ws/duels/{player.open()}/"
    cookie = {"Cookie": f"sessionid={browser.cookies['sessionid']}"}
    with (
        Socket(site, path, cookie, origin=site.url) as by_cookie,
        Socket(site, path, player.headers) as by_token,
    ):
        assert by_cookie.next()["my_seat"] == by_token.next()["my_seat"] == 0
        end(site, player, browser)
        for way, socket in (("cookie", by_cookie), ("token", by_token)):
            if way in closed:
                socket.until("error", code="unauthorized")
                with pytest.raises(ConnectionClosed):
                    socket.next()
            else:
                socket.send("start")
                assert socket.next()["runs"][0]["card"]


def test_a_cookie_counts_only_from_our_own_origin(site):
    player = site.player()
    path = f"/ws/duels/{player.open()}/"
    cookie = {"Cookie": f"sessionid={http_session(site, player.name).cookies['sessionid']}"}
    for origin in ("http://other.example", "null", f"{site.url}.other.example", "http://127.0.0.1"):
        for route in (path, "/ws/lobby/", "/ws/inbox/"):
            with pytest.raises(InvalidStatus):
                Socket(site, route, cookie, origin=origin)
    with Socket(site, path, cookie) as no_origin:
        assert no_origin.next()["my_seat"] is None
    with pytest.raises(InvalidStatus):
        Socket(site, path, {"Authorization": "Bearer wrong"})


def routes(patterns, prefix="/"):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        elif isinstance(pattern.pattern, RoutePattern):
            yield prefix + str(pattern.pattern)


def test_no_route_takes_a_post_by_cookie_without_the_csrf_token(db):
    alice = registered("alice")
    client, values = Client(enforce_csrf_checks=True), {"duel_id": table(alice), "name": "alice"}
    client.force_login(alice)
    paths = [
        re.sub(r"<(?:\w+:)?(\w+)>", lambda part: values.get(part[1], "1"), route)
        for route in routes(get_resolver().url_patterns)
        if not route.startswith("/admin/") and route not in ("/api/v1/", "/api/v1/docs")
    ]
    assert len(paths) > 70
    assert [path for path in paths if client.post(path).status_code not in (403, 405)] == []


@pytest.mark.parametrize(
    "target", ["https://other.example/", "//other.example", "/\\other.example", "javascript:1"]
)
def test_no_redirect_leaves_the_site(client, db, target):
    registered("alice"), registered("bob")
    form = {"username": "alice", "password": PASSWORD, "language": "fr", "next": target}
    for path in ("/login/", "/signup/", "/i18n/setlang/", "/players/bob/unblock/", "/logout/"):
        assert client.post(path, form).url in ("/", "/players/bob/"), path


def test_every_page_forbids_inline_and_foreign_scripts(site):
    for path in ("/", "/rules/", "/login/", "/missing", "/api/v1/docs", "/admin/"):
        policy = site.http.get(path).headers["Content-Security-Policy"]
        assert "script-src 'self';" in policy
        assert "unsafe" not in policy
    assert site.http.get("/metrics").status_code == 404
