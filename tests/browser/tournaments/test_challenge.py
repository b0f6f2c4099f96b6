"""Three friends on phones, who are never online together, over three days of a challenge."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.table.table import PHONE, Table
from tests.support.bots import TOP_ROW
from tests.support.browsers import expect_accessible
from tests.support.waiting import until
from tests.system.tournaments.evening import let_pass, published, recount


class Friend(Table):
    def __init__(self, page, knows_the_game=True):
        super().__init__(page)
        self.remember({"introSeen": knows_the_game})
        self.runs, self.standings = page.locator(".run-head"), page.locator(".standings tbody tr")

    def follow(self, link, name):
        self.page.goto(link)
        self.page.get_by_label("Your first name").fill(name)
        self.button("Play deal 1 of 2").dblclick(delay=100)

    def play_run(self, cards):
        self.start()
        self.play(TOP_ROW[:cards], self.type)
        self.end_run()
        expect(self.page.locator(".own-time")).to_be_visible()


@pytest.mark.journey
def test_three_friends_over_three_days(site, new_page):
    ann, ben, cyd = (
        Friend(new_page(site, **PHONE, reduced_motion="reduce"), knows_the_game=n != 1)
        for n in range(3)
    )

    # The first day. Ann has no account.
    ann.page.goto("/")
    ann.button("Challenge friends").dblclick(delay=100)
    ann.page.get_by_role("button", name="2", exact=True).click()
    expect(ann.page.get_by_role("button", name="2", pressed=True)).to_be_visible()
    ann.play_run(5)
    ann.page.get_by_label("Your first name").fill("Ann A")
    ann.page.get_by_role("button", name="Save").first.click()
    expect(ann.runs).to_contain_text(["Ann A"])
    link = ann.button("Share my score and the link").get_attribute("data-copy").split()[-1]
    path = link.removeprefix(site.url).removesuffix("/")

    # The second. Ben is new to the game.
    let_pass(site, path, timedelta(days=1))
    ben.page.goto(link)
    expect(ben.page.get_by_text("Ann A challenges you")).to_be_visible()
    expect(ben.page.locator("main .diagram")).to_have_count(0)
    ben.follow(link, "Ben B")
    ben.button("Skip").click()
    ben.play_run(7)
    expect(ben.runs).to_contain_text(["Ben B", "Ann A"])
    expect_accessible(ben.page)
    ben.page.get_by_role("link", name="Beside mine").click()
    expect(ben.page.get_by_role("heading", level=1)).to_contain_text("Ben B (guest) vs Ann A")
    expect(ben.page.locator(".replay .board")).to_have_count(2)

    # The third is the last. Ann is reminded, and watches Cyd play.
    let_pass(site, path, timedelta(days=5, hours=1))
    until(lambda: "you have a deal left" in ann.page.request.get("/inbox/").text())
    cyd.follow(link, "Cyd C")
    cyd.start()
    cyd.play(TOP_ROW[:2], cyd.type)
    ann.page.goto("/")
    ann.page.get_by_role("link", name="1 deal left").click()
    ann.page.get_by_role("link", name="Watch").click()
    expect(ann.page.locator("[data-stage] .board .card")).to_have_count(2)
    cyd.play(TOP_ROW[2:3], cyd.type, 2)
    expect(ann.page.locator("[data-stage] .board .card")).to_have_count(3)
    cyd.end_run()
    ann.page.goto(link)
    ann.button("Play deal 2 of 2").click()
    ann.play_run(1)

    let_pass(site, path, timedelta(days=1))
    reader = site.visitor()
    until(lambda: reader.get(path)["state"] == "over")
    assert published(reader, path) == recount(reader, path)
    cyd.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(cyd.page.locator(".podium")).to_be_visible()
    cyd.button("Again, with new cards").dblclick(delay=100)
    expect(cyd.button("Play deal 1 of 2")).to_be_visible()
    expect(cyd.standings).to_contain_text(["Cyd C", "Ann A", "Ben B"])
    ben.page.goto("/inbox/")
    ben.page.locator('[data-kind="challenged"]').get_by_role("link", name="See").click()
    expect(ben.page.get_by_text("Cyd C challenges you")).to_be_visible()
