"""Each post of a double click leaves with the cookies that the browser had before the first."""

import re
from copy import deepcopy
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games import players
from games.models import Block, Player, Token
from lobby.accounts import housekeeping, recovery
from lobby.models import Submission
from tests.support.bots import PASSWORD

NEW = "a straight beats a flush"


def browser(player=None):
    client = Client(enforce_csrf_checks=True)
    if player:
        client.force_login(player)
    return client


def token_of(client):
    page = client.get("/login/").text
    return {"csrfmiddlewaretoken": re.search(r'csrfmiddlewaretoken" value="(\w+)', page)[1]}


def double_click(client, path, **fields):
    """The page that the browser ends on."""
    fields |= token_of(client)
    before = deepcopy(client.cookies)
    client.post(path, fields)
    client.cookies = before
    return client.post(path, fields, follow=True).text


def name_of(client):
    return client.get("/api/v1/me").json().get("name")


@pytest.mark.parametrize("as_guest", [False, True])
def test_signing_up(db, as_guest):
    client = browser(players.new_guest() if as_guest else None)
    assert "Welcome, dora" in double_click(client, "/signup/", username="dora", password=PASSWORD)
    assert (name_of(client), Player.objects.count()) == ("dora", 1)


def test_changing_resetting_and_deleting(alice):
    client = browser(alice)
    page = double_click(client, "/account/password/", password=PASSWORD, new_password=NEW)
    assert (page.count("Your password is changed"), name_of(client)) == (1, "alice")
    client, link = browser(), recovery.path_to_hand_over(Player.objects.get())
    page = double_click(client, link, new_password=PASSWORD)
    assert (page.count("Your password is changed"), name_of(client)) == (1, "alice")
    assert "account is deleted" in double_click(client, "/account/delete/", password=PASSWORD)
    assert name_of(client) is None


@pytest.mark.storage
def test_one_token_is_made_and_no_row_shows_it(alice):
    client = browser(alice)
    token = re.search(r"sp_[\w-]{43}", double_click(client, "/account/tokens/", label="bot"))[0]
    assert (Token.objects.count(), players.by_token(token)) == (1, alice)
    assert token not in str(Submission.objects.values().get())
    assert "is revoked" in double_click(client, f"/account/tokens/{Token.objects.get().pk}/revoke/")
    Submission.objects.update(ends_at=timezone.now() - timedelta(seconds=1))
    housekeeping.remove_old_submissions()
    assert not Submission.objects.exists()


def test_a_post_that_is_meant_again_is_done_again(alice, bob):
    form = token_of(client := browser(alice))
    for action in "block", "unblock", "block":
        client.post(f"/players/bob/{action}/", form)
    assert Block.objects.count() == 1
    client.post("/account/tokens/", form)
    Submission.objects.update(ends_at=timezone.now())
    client.post("/account/tokens/", form)
    client.post("/account/tokens/", token_of(client))
    assert Token.objects.count() == 3


def test_a_failure_is_not_kept(alice):
    assert "do not match" in double_click(browser(), "/login/", username="alice", password="no")
    assert not Submission.objects.exists()
