"""A guest on two devices, and the one offer to sign up."""

import re

import pytest
from django.test import Client

from games import players
from lobby.daily import days
from tests.support.bots import PASSWORD
from tests.support.duels import play, table


@pytest.fixture
def guest(db):
    return players.new_guest()


@pytest.fixture
def link(signed_in, guest):
    page = signed_in(guest).post("/account/device/").text
    assert "<svg" in page.partition("QR code")[2]
    return re.search(r"data-device-link>http://testserver(.*?)<", page)[1]


def name_in(browser):
    return browser.get("/api/v1/me").json().get("name")


def test_a_link_works_once_and_only_when_confirmed(signed_in, guest, link):
    first, second, third = signed_in(guest), Client(), Client()
    first.post(link)
    assert guest.name in second.get(link).text
    assert name_in(second) is None
    second.post(link)
    assert "already used" in third.post(link, follow=True).text
    assert [name_in(browser) for browser in (first, second, third)] == [guest.name] * 2 + [None]


def test_a_link_lasts_ten_minutes(clock, link):
    clock.advance(seconds=599)
    assert Client().get(link).status_code == 200
    clock.advance(seconds=2)
    (late := Client()).post(link)
    assert name_in(late) is None


def test_a_link_never_opens_an_account(signed_in, guest, link):
    account = players.sign_up("zoe", PASSWORD, guest)
    (other := Client()).post(link)
    assert name_in(other) is None
    assert signed_in(account).post("/account/device/").url == "/account/"


@pytest.mark.parametrize(("declined", "runs"), [({}, 1), ({"leave_guest": "on"}, 0)])
def test_the_guest_of_the_second_device_comes_along(signed_in, guest, link, declined, runs):
    table(other := players.new_guest())
    browser = signed_in(other)
    assert "<li>1 duel</li>" in browser.get(link).text
    browser.post(link, declined)
    assert (name_in(browser), guest.runs.count()) == (guest.name, runs)


def test_someone_who_is_signed_in_there_stays_so(signed_in, guest, link, alice):
    table(guest)
    browser = signed_in(alice)
    assert "will join your account" in browser.get(link).text
    browser.post(link)
    assert (name_in(browser), alice.runs.count()) == ("alice", 1)


def test_signing_up_is_offered_once_after_a_second_day(signed_in, clock, guest, alice):
    offered = {guest: [], alice: []}
    for day in "2030-03-01", "2030-03-02", "2030-03-03":
        clock.set(f"{day}T12:00+00:00")
        for player, seen in offered.items():
            play(days.enter(player).id, player)
            pages = [
                signed_in(player).get(page).text for page in ("/daily/", f"/daily/{day}/result/")
            ]
            seen.append(["data-sign-up-offer" in page for page in pages])
    never = [False, False]
    assert offered == {guest: [never, [True, True], never], alice: [never] * 3}
