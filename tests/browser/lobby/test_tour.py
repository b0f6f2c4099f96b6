"""The README's tour, step by step, and then an invitation to someone who has signed up."""

import pytest
from playwright.sync_api import expect

from tests.support.bots import PASSWORD, TOP_ROW
from tests.support.browsers import wait_for_htmx


@pytest.mark.journey
def test_the_tour(window, new_site):
    site = new_site()
    first, private = window(on=site, intro=True), window(on=site, intro=True)
    expect(first.page.locator('[data-list="tables"]')).to_contain_text("No table is open")

    first.button("New game").click()
    first.button("Skip").click()
    private.press(private.rows("tables"), "Accept")
    private.button("Skip").click()
    assert private.duel_id == first.duel_id

    first.start()
    first.play(TOP_ROW[:5])
    first.end_run()
    private.start()
    private.play(["c3"], how=private.drag)
    expect(first.cards).to_have_count(1)
    assert first.board() == private.board()
    private.end_run()
    expect(first.result).to_be_visible()
    expect(private.result).to_be_visible()

    first.enter().button("Play it").click()
    first.start()
    first.play(TOP_ROW[:3])
    first.end_run()
    expect(first.page.locator("[data-rank]")).to_have_text("1st of 1")

    private.enter().page.locator("[data-me]").click()
    private.link("Create an account").click()
    private.page.get_by_label("Name").fill("Hélène")
    private.page.get_by_label("Password").fill(PASSWORD)
    private.button("Sign up").click()
    expect(private.rows("results")).to_contain_text("Hélène")

    (name := first.enter().field("Invite a player")).focus()
    wait_for_htmx(name).fill("hel")
    expect(first.page.locator("datalist option")).to_have_text(["Hélène"])
    first.page.get_by_label("Invite a player").fill("helene")
    first.button("New game").click()
    expect(private.page).to_have_title("(1) Lobby · Solitaire Poker")
    private.press(private.rows("mine", "Invites you"), "Accept")
    assert private.duel_id == first.duel_id
    assert not first.errors + private.errors
