import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from games import players
from games.models import Player, Token
from games.players import sessions
from games.players.identity import Credential
from lobby.accounts import changes
from tests.lobby.push.stand_in import Device
from tests.support.bots import PASSWORD

ACCOUNT = {"username": "dora", "password": PASSWORD}


def ask(cookies, host="testserver"):
    """Who these cookies are, and the cookies that the answer sets."""
    header = "; ".join(f"{name}={value}" for name, value in cookies.items())
    response = Client().get("/api/v1/me", headers={"Cookie": header, "Host": host})
    return response.json().get("name"), {n: c.value for n, c in response.cookies.items()}


def key_of(client):
    return client.cookies["sessionid"].value


@pytest.mark.parametrize("by_api", [False, True])
def test_the_old_cookie_lasts_a_moment_after_signing_up(signed_in, by_api):
    client = signed_in(players.new_guest())
    old = key_of(client)
    if by_api:
        client.post("/api/v1/players", {"name": "dora", "password": PASSWORD}, "application/json")
    else:
        client.post("/signup/", ACCOUNT)
    assert key_of(client) != old
    assert ask({"sessionid": old}) == ("dora", {})
    assert Credential(None, old).player().name == "dora"
    assert Session.objects.get(pk=old).expire_date <= timezone.now() + sessions.HANDOVER
    client.post("/logout/")
    assert key_of(client) == ""
    assert ask({"sessionid": old}) == (None, {})


def test_the_old_cookie_gives_no_access_that_outlasts_it(signed_in, settings):
    client, late = signed_in(players.new_guest()), Client()
    late.cookies["sessionid"] = key_of(client)
    client.post("/signup/", ACCOUNT)
    for headers in {}, {"Authorization": "Bearer any"}:
        assert "out of date" in late.post("/account/tokens/", headers=headers).text
    settings.PUSH_ORIGINS = ["https://push.example.org"]
    subscription = Device("https://push.example.org/a", []).subscription

    def statuses(browser):
        posts = ("me/tokens", {}), ("me/push", subscription), ("duels", {})
        return [browser.post(f"/api/v1/{p}", b, "application/json").status_code for p, b in posts]

    assert statuses(late) == [403, 403, 201]
    assert not Token.objects.exists()
    assert statuses(client) == [201, 201, 201]


@pytest.mark.parametrize(
    ("path", "fields", "lasts"),
    [
        ("/logout/", {}, False),
        ("/account/delete/", {"password": PASSWORD}, False),
        ("/login/", {"username": "bob", "password": PASSWORD}, False),
        ("/login/", {"username": "alice", "password": PASSWORD}, True),
    ],
)
def test_the_csrf_secret_leaves_with_the_account(alice, bob, path, fields, lasts):
    (client := Client(enforce_csrf_checks=True)).force_login(alice)
    client.get("/login/")
    token = {"csrfmiddlewaretoken": client.cookies["csrftoken"].value}
    assert client.post(path, fields | token).status_code == 302
    assert client.post("/new/", token).status_code == (302 if lasts else 403)


def test_a_request_that_read_its_session_just_before_the_sign_up_is_still_the_player(signed_in):
    client = signed_in(players.new_guest())
    early = sessions.Store(key_of(client))
    assert early.items()
    client.post("/signup/", ACCOUNT)
    assert sessions.player_of(early).name == "dora"


def test_a_new_password_ends_the_old_cookie_at_once_and_leaves_the_new_one(signed_in, alice):
    old = key_of(client := signed_in(alice))
    client.post("/account/password/", {"password": PASSWORD, "new_password": PASSWORD + "!"})
    assert ask({"sessionid": old}) == (None, {})
    assert ask({"sessionid": key_of(client)})[0] == "alice"


def test_each_port_keeps_its_own_cookie_and_finds_an_older_one(signed_in, alice):
    ours, theirs = key_of(signed_in(alice)), "x" * 32
    assert ask({"sessionid": theirs}, "localhost:8001") == (None, {})
    released = ask({"sessionid": ours}, "localhost:8001")
    assert released == ("alice", {"sessionid": ours, "sessionid_8001": ours})
    assert ask({"sessionid": theirs, "sessionid_8001": ours}, "localhost:8001") == ("alice", {})


@pytest.mark.storage
def test_a_visit_renews_the_session_once_a_day(signed_in):
    client = signed_in(players.new_guest())
    assert "sessionid" not in client.get("/").cookies
    Session.objects.update(expire_date=timezone.now() + timedelta(days=2))
    assert client.get("/").cookies["sessionid"]["max-age"] == 365 * 86400
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=364)
    assert "sessionid" not in client.get("/").cookies


def test_an_outdated_form_of_ours_is_shown_again_and_a_strangers_is_refused(db):
    client = Client(enforce_csrf_checks=True)
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', client.get("/signup/").text)[1]
    client.cookies["csrftoken"] = "c" * 32
    form, page = ACCOUNT | {"csrfmiddlewaretoken": token}, "http://testserver/signup/"
    for origin, referer in ("http://example.org", page), ("http://testserver", "//example.org/"):
        headers = {"Origin": origin, "Referer": referer}
        assert client.post("/signup/", form, headers=headers).status_code == 403
    headers = {"Origin": "http://testserver", "Referer": page}
    assert "out of date" in client.post("/signup/", form, headers=headers, follow=True).text
    assert not Player.objects.exists()


def test_only_the_right_password_tells_of_a_ban(client, api, alice):
    changes.ban(alice)
    for password, told in ("wrong", False), (PASSWORD, True):
        page = client.post("/login/", {"username": "alice", "password": password}).text
        refusal = api().post("/tokens", name="alice", password=password)
        assert ("has banned" in page, "has banned" in refusal["message"]) == (told, told)
        assert refusal["code"] == "unauthorized"
