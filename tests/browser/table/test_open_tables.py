"""A table with an empty seat, as each kind of visitor finds it."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.bots import PASSWORD
from tests.support.browsers import wait_for_htmx


@pytest.mark.journey
def test_an_invitation_is_sent_declined_and_accepted(new_table, alice, bob):
    duel_id = alice.open(friend=True)
    host = new_table(duel_id, alice)
    host.button("Invite").click()
    wait_for_htmx(host.page.get_by_label("Player’s name")).fill(bob.name[:-1])
    expect(host.page.locator("datalist option")).to_have_text([bob.name])
    host.button("Send the invitation").click()
    expect(host.page.get_by_role("alert")).to_have_text("No player has that name.")
    host.button("Close").click()
    host.button("Invite").click()
    expect(host.page.locator("#invite .error")).to_be_empty()
    host.page.get_by_label("Player’s name").fill(bob.name)
    host.button("Send the invitation").click()
    expect(host.flash).to_have_text(f"{bob.name} is invited.")
    expect(host.prompt).to_contain_text(f"{bob.name} is invited")
    start = host.button("Start").element_handle()

    guest = new_table(duel_id, bob)
    expect(guest.prompt).to_contain_text(f"{alice.name} invites you")
    guest.button("Decline").click()
    expect(host.prompt).not_to_contain_text("is invited")
    assert alice.duel(duel_id)["invited"] is None

    place = start.bounding_box()
    alice.do("invite", duel_id, name=bob.name)
    guest.page.goto(f"/duels/{duel_id}/")
    guest.button("Accept").click()
    expect(host.prompt).to_contain_text(f"You play against {bob.name}")
    expect(host.page).to_have_title(re.compile(f"{alice.name} vs {bob.name}"))
    assert start.bounding_box() == place
    # Chromium may never finish closing a page that is in the middle of a navigation.
    expect(guest.button("Start")).to_be_visible()


def test_a_player_who_is_too_strong_is_told(new_table, alice, bob):
    table = new_table(alice.open(max_rating=1499), bob)
    expect(table.prompt).to_contain_text("above this table's maximum of 1499")
    expect(table.button("Accept")).to_have_count(0)


def test_a_visitor_at_a_rated_table_signs_up_and_sits(new_table, alice):
    duel_id = alice.open()
    table = new_table(duel_id)
    table.page.get_by_role("link", name="Sign up to accept").click()
    table.page.locator("main input[type=text]").first.fill(f"new-{duel_id}")
    for field in table.page.locator("input[type=password]").all():
        field.fill(PASSWORD)
    table.page.keyboard.press("Enter")
    table.button("Accept").click()
    expect(table.button("Start")).to_be_visible()
    assert alice.duel(duel_id)["runs"][1]["player"] == f"new-{duel_id}"


def test_the_opener_cancels(new_table, alice):
    duel_id = alice.open()
    host, visitor = new_table(duel_id, alice), new_table(duel_id)
    host.button("Cancel table").click()
    for table in visitor, host:
        expect(table.result).to_have_text("This table was cancelled")


def test_a_friend_who_finds_the_seat_gone_gets_a_new_duel(new_table, alice, bob):
    duel_id = alice.open(friend=True)
    host = new_table(duel_id, alice, permissions=["clipboard-read", "clipboard-write"])
    host.button("Copy link").click()
    expect(host.page.locator(".toast")).to_have_text("Link copied.")
    friend = new_table()
    friend.page.goto(host.page.evaluate("navigator.clipboard.readText()"))
    expect(friend.button("Accept")).to_be_visible()

    bob.do("accept", duel_id)
    friend.button(f"New duel with {alice.name}").click()
    expect(friend.button("Start")).to_be_visible()
    fresh = alice.duel(re.search(r"/duels/(\w+)/", friend.page.url)[1])
    assert (fresh["invited"], fresh["rated"]) == (alice.name, False)


def test_the_title_follows_a_guest_who_signs_up_in_another_tab(new_table, alice):
    duel_id = alice.open(rated=False)
    table = new_table(duel_id)
    table.button("Accept").click()
    expect(table.page).to_have_title(re.compile(f"{alice.name} vs guest-"))
    table.expect_connected()
    other = table.page.context.new_page()
    other.goto("/signup/")
    other.locator("main input[type=text]").first.fill(f"new-{duel_id}")
    for field in other.locator("input[type=password]").all():
        field.fill(PASSWORD)
    with other.expect_navigation():
        other.keyboard.press("Enter")
    table.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(table.page).to_have_title(re.compile(f"{alice.name} vs new-{duel_id}"))


def test_a_link_is_copied_over_plain_http(new_table, alice):
    host = new_table(alice.open(), alice, permissions=["clipboard-read"])
    host.page.evaluate("navigator.clipboard.writeText = undefined")
    host.button("Copy link").dblclick()
    expect(host.page.locator(".toast")).to_have_text("Link copied.")
    assert host.page.evaluate("navigator.clipboard.readText()") == host.page.url
