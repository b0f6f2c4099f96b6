"""Every screen and every reader: fit, accessibility, French and weight."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table.table import PHONE
from tests.support.bots import TOP_ROW
from tests.support.browsers import expect_accessible

BUDGET = 150_000


def test_everything_fits_without_scrolling(new_table, alice, started):
    table = new_table(started, alice, locale="fr-FR")
    table.expect_placed(0)
    for width, height in (360, 640), (640, 360), (700, 700), (768, 1024), (1280, 600), (1440, 900):
        table.page.set_viewport_size({"width": width, "height": height})
        pile, grid = table.face_up.bounding_box(), table.page.get_by_role("grid").bounding_box()
        others = table.clock, table.score, table.page.locator("[data-left]")
        for box in pile, grid, *(part.bounding_box() for part in others):
            assert 0 <= box["x"] <= width - box["width"], (width, height)
            assert 0 <= box["y"] <= height - box["height"], (width, height)
        assert table.cell("a1").bounding_box()["width"] >= 50, (width, height)
        assert table.page.evaluate("document.documentElement.scrollWidth") == width
        if width > height:
            assert pile["x"] < grid["x"]
            assert table.clock.bounding_box()["y"] < pile["y"]


def test_a_phone_on_its_side_shows_the_whole_status(new_table, alice):
    table = new_table(alice.open(), alice, locale="fr-FR", viewport={"width": 640, "height": 360})
    news = table.page.locator("[data-news]")
    expect(news).to_have_text("Pas encore d’adversaire")
    assert news.evaluate("line => line.scrollWidth <= line.clientWidth")
    tools = table.page.locator(".bar-tools > :last-child").bounding_box()
    assert tools["x"] + tools["width"] <= table.page.get_by_role("banner").bounding_box()["x"]


@pytest.mark.parametrize(
    ("theme", "screen"),
    [("light", {"viewport": {"width": 1100, "height": 700}}), ("dark", PHONE)],
    ids=["light desk", "dark phone"],
)
def test_axe_finds_no_fault(new_table, alice, bob, theme, screen):
    duel_id = alice.open()
    settings = {"theme": theme, "introSeen": False}
    table = new_table(duel_id, alice, settings=settings, **screen)

    def check():
        expect_accessible(table.page)

    expect(table.button("Skip")).to_be_visible()
    check()
    table.button("Skip").click()
    check()
    bob.do("accept", duel_id)
    table.start()
    alice.place(duel_id, TOP_ROW[:9])
    table.expect_placed(9)
    check()
    table.button("Settings").click()
    check()
    alice.do("finish", duel_id)
    bob.play(duel_id, TOP_ROW[:5])
    table.page.reload()
    check()
    for path in "/practice/", "/rules/", "/strategy/", "/duels/missing0/":
        table.page.goto(path)
        check()


def test_the_theme_and_four_colours_are_remembered(new_table):
    page = new_table().page
    page.goto("/rules/")
    club, spade = page.locator(".suit-c").first, page.locator(".suit-s").first

    def colours():
        parts = club, spade, page.locator("body")
        return [part.evaluate("part => getComputedStyle(part).color") for part in parts]

    before = colours()
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Four-colour suits").check()
    page.get_by_label("Dark").check()
    page.reload()
    after = colours()
    assert before[0] == before[1] == after[1] != after[0]
    assert before[2] != after[2]


def test_french_follows_the_browser_and_the_switch(new_table, alice, started):
    table = new_table(started, alice, locale="fr-FR")
    expect(table.face_up).to_have_accessible_name(re.compile(r"À poser\s: \w+ de \w+"))
    expect(table.page.locator('[data-figure="four_of_a_kind"] dt')).to_have_text("Carré")
    letters = table.page.locator(":is(#face-h-J, #face-h-Q, #face-h-K) > .face-plain > text")
    expect(letters).to_have_text(["V", "D", "R"])
    table.button("Réglages").click()
    table.page.get_by_role("dialog").get_by_role("button", name="English").click()
    expect(letters).to_have_text(["J", "Q", "K"])
    table.play(["c3"])


def test_the_table_is_light_and_cached_for_good(new_table, site, alice, started):
    table = new_table(started, alice)

    def loaded():
        table.expect_connected()
        return table.page.evaluate("""async () => {
            await document.fonts.ready;
            return ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
                .map((entry) => [entry.name, entry.transferSize]);
        }""")

    first = loaded()
    weight = sum(size for _, size in first)
    print(f"{weight} bytes in {len(first)} requests, of which the page is {first[0][1]}")
    assert all(url.startswith(site.url) for url, _ in first)
    assert BUDGET / 3 < weight < BUDGET
    table.page.goto("/rules/")
    table.page.goto(f"/duels/{started}/")
    assert [url for url, size in loaded() if size and "/static/" in url] == []
    assert not table.errors
