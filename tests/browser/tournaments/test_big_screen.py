"""The big screen with a class of guests, and a phone that arrives too late for a round."""

from playwright.sync_api import expect

from tests.browser.table.table import PHONE
from tests.system.tournaments.evening import entry_of, run_out, set_up, skip_pause

FIRST_NAMES = ["Marie-Christine", "Jean-Baptiste", "Zoé", "Wilhelmina Wood", "Mohammed", "Tom"]
NAMES = [f"{first} {last}" for first in FIRST_NAMES for last in ("Ben", "Li", "Mw", "Roy")]

# The names on show that end in an ellipsis, or that lie outside their panel.
CUT_OFF = """() => [...document.querySelectorAll(".entrant .truncate")].filter((name) => {
  const panel = name.closest(".arrivals, .runners, .screen").getBoundingClientRect();
  const isOutside = name.getBoundingClientRect().bottom > panel.bottom;
  return name.offsetParent && (name.scrollWidth > name.clientWidth || isOutside);
}).map((name) => name.textContent)"""


def test_every_name_is_whole_and_the_podium_opens_on_the_leaders(site, new_page):
    olga, guests = site.player(), [site.guest() for __ in NAMES]
    path = set_up(olga, [], rounds=3, pause_seconds=600)
    for guest, name in zip(guests, NAMES, strict=True):
        guest.post(f"{path}/enter", name=name)
    screen = new_page(site, viewport={"width": 960, "height": 540}, reduced_motion="reduce")
    screen.clock.install()
    screen.goto(f"{path}/screen/")

    def expect_whole(rows):
        expect(screen.locator(rows)).to_have_count(len(NAMES))
        screen.evaluate("document.fonts.ready")
        assert screen.evaluate(CUT_OFF) == []

    expect_whole(".chips > li")
    olga.post(f"{path}/start")
    skip_pause(site, path)
    entries = [entry_of(guest, path) for guest in guests]
    expect_whole(".runner")
    guests[0].place(entries[0], ["a1"])
    for guest, entry in zip(guests, entries, strict=True):
        guest.do("finish", entry)
    expect_whole(".standing")

    # The podium comes just before the standings would have turned.
    leader = screen.locator(".standing", has_text=NAMES[0])
    screen.clock.pause_at(screen.evaluate("Date.now() / 1000") + 1)
    while leader.is_visible():
        screen.clock.run_for(500)
    screen.clock.run_for(7000)
    olga.post(f"{path}/end")
    expect(screen.locator(".podium")).to_be_visible()
    expect_whole(".standing")
    screen.clock.run_for(7000)
    expect(leader).to_be_visible()
    screen.clock.run_for(1500)
    expect(leader).to_be_hidden()


def test_someone_who_arrives_after_being_marked_absent_is_told_so(site, new_page):
    olga, ann, late = site.player(), site.player(), site.player()
    path = set_up(olga, [ann, late], rounds=5, pause_seconds=600)
    olga.post(f"{path}/start")
    skip_pause(site, path)
    run_out(site, entry_of(late, path))
    phone = new_page(site, late, **PHONE)
    phone.goto(f"{path}/")
    absence = phone.get_by_text("this round counts as an absence")
    expect(absence).to_be_visible()
    ann.play(entry_of(ann, path), ["a1"])
    expect(phone.get_by_text("You were absent from the last round")).to_be_visible()
    expect(absence).to_be_hidden()
    olga.post(f"{path}/end")
    expect(phone.locator('[data-part="length"]')).to_have_text("1 round")
