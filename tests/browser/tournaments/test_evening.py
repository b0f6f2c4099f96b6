"""A whole evening: an organiser, three phones, a latecomer, an absentee and the big screen."""

import re

from playwright.sync_api import expect

from tests.browser.table.table import PHONE, Table
from tests.support.bots import TOP_ROW
from tests.support.browsers import expect_accessible
from tests.system.tournaments.evening import entry_of, published, recount, run_out, skip_pause

STILL = {"reduced_motion": "reduce"}
# The big screen keeps its layout at any size, and a small one is quicker to paint.
PROJECTOR = {"viewport": {"width": 800, "height": 450}}


class Phone(Table):
    def __init__(self, page, knows_the_game=True):
        super().__init__(page)
        self.remember({"introSeen": knows_the_game})
        self.hall = page.locator("[data-hall]")

    def enter(self, path, name=None):
        self.page.goto(f"{path}/")
        if name:
            self.page.get_by_label("Your name for this tournament").fill(name)
        self.button("Enter the tournament").click()
        expect(self.hall).to_contain_text("You are in")

    def play_round(self, cards, first=0):
        expect(self.face_up).to_be_visible()
        self.play(TOP_ROW[first:cards], self.type, first)


def test_a_whole_evening(site, new_page):
    olga, ann, absentee = site.player(), site.player(), site.player()
    desk = new_page(site, olga, viewport={"width": 800, "height": 600}, **STILL)
    desk.goto("/tournaments/new/")
    desk.get_by_label("Name", exact=True).fill("Friday <night>")
    desk.get_by_label("Rounds").fill("2")
    desk.get_by_role("radio", name="Together").check()
    desk.get_by_label("Pause, in seconds").fill("600")
    desk.get_by_role("button", name="Create the tournament").click()
    start = desk.get_by_role("button", name="Start the tournament")
    expect(start).to_be_disabled()
    path = desk.url.removeprefix(site.url).removesuffix("/")

    screen = new_page(site, **PROJECTOR, **STILL)
    screen.goto(f"{path}/screen/")
    assert screen.locator(".invitation img").evaluate("img => img.naturalWidth") > 0
    member = Phone(new_page(site, ann, **PHONE, **STILL))
    novice = Phone(new_page(site, **PHONE, **STILL), knows_the_game=False)
    wanderer, late = (Phone(new_page(site, **PHONE, **STILL)) for __ in range(2))
    member.enter(path)
    novice.enter(path, "Zoé N")
    wanderer.enter(path, "Walt W")
    absentee.post(f"{path}/enter")
    expect(novice.page.get_by_role("dialog", name="How to play")).to_be_visible()
    expect(screen.locator(".arrivals")).to_contain_text(
        re.compile(r"4 players.*Zoé N\s+Guest", re.S)
    )

    # Round 1. One entrant has wandered off, and is summoned.
    wanderer.page.goto("/about/")
    start.dblclick(delay=100)
    expect(wanderer.page.locator(".summons")).to_contain_text("starts in")
    novice.page.evaluate("window.sameScreen = true")
    skip_pause(site, path)
    wanderer.play_round(5)
    novice.play_round(7)
    expect(novice.page.get_by_role("dialog")).to_have_count(0)
    member.play_round(2)
    member.page.reload()
    member.play_round(10, first=2)
    member.end_run()
    novice.end_run()
    expect(screen.locator("[data-slowest]")).to_have_text(f"Waiting for {absentee.name}")
    expect(screen.locator(".leader .card")).to_have_count(0)
    run_out(site, entry_of(absentee, path))
    wanderer.play_round(6, first=5)
    for page in (screen, member.page):
        expect(page.locator("[data-slowest]")).to_have_text("Waiting for Walt W")
        expect(page.locator("[data-frontier]")).to_have_text("Card 6 of 50")
        expect(page.locator(".leader").first.locator(".card")).to_have_count(1)
    expect_accessible(member.page)
    late.enter(path, "Lou L")
    desk.get_by_role("button", name="Hold the next round").click()
    expect(screen.locator(".status")).to_contain_text("A break follows")
    wanderer.end_run()

    # The pause. One phone loses its connection, and another is playing something else.
    expect(screen.locator(".status")).to_contain_text("holding this round")
    expect(screen.locator(".standing")).to_have_count(5)
    expect(member.page.locator("[data-my-rank]")).to_have_text("1")
    wanderer.page.goto("/practice/")
    wanderer.page.locator('[data-begin="untimed"]').click()
    wanderer.expect_placed(0)
    desk.get_by_role("button", name="Resume").click()
    expect(novice.hall).to_contain_text("starts in")
    novice.page.context.set_offline(True)
    skip_pause(site, path)

    # Round 2.
    late.play_round(5)
    expect(wanderer.page.locator(".summons")).to_contain_text("Your clock is running")
    expect(wanderer.page.locator(".summons")).to_be_hidden()
    assert "/practice/" in wanderer.page.url
    wanderer.page.goto("/about/")
    novice.page.context.set_offline(False)
    for phone in (wanderer, novice, member):
        phone.play_round(1)
    for phone in (late, wanderer, novice, member):
        phone.end_run()
    run_out(site, entry_of(absentee, path))

    for page in (screen, desk, novice.page, late.page):
        expect(page.locator(".podium")).to_be_visible()
    assert novice.page.evaluate("window.sameScreen")
    assert not absentee.get(path)["entered"]
    assert published(olga, path) == recount(olga, path)
    winner = olga.get(f"{path}/standings")["items"][0]["name"]
    expect(screen.locator(".step.is-rank-1")).to_contain_text(winner)
    expect(screen.get_by_role("heading", level=1)).to_have_text("Friday <night>")
    member.page.get_by_role("link", name="My debrief").first.click()
    expect(member.page.locator(".from-tournament")).to_contain_text("Round 1")
