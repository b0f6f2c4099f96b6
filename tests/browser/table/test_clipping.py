"""No text is cut off, with the widest names and the longest captions, in either language."""

import pytest
from playwright.sync_api import expect

from tests.browser.table.table import clipped
from tests.support.bots import TOP_ROW

SCREENS = (360, 640), (640, 360), (1280, 800)
# The last card closes a row, a column and a diagonal, which gives the longest caption.
TRIPLE = ["b1", "c1", "d1", "e1", "a2", "a3", "a4", "a5", "b2", "c3", "d4", "e5", "a1"]


@pytest.fixture(scope="module")
def wide(site):
    first, second = site.player("W" * 20), site.player("M" * 20)
    over, watched = first.challenge(second), first.challenge(second)
    first.play(over, TRIPLE), second.play(over, TRIPLE[::-1])
    first.play(watched, TOP_ROW[:25])
    second.do("start", watched)
    second.place(watched, TRIPLE)
    return first, over, watched


def expect_whole(page):
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        assert clipped(page) == [], (width, height)


@pytest.mark.parametrize("locale", ["en-GB", "fr-FR"])
def test_nothing_is_clipped(new_table, wide, locale):
    player, over, watched = wide
    page = new_table(watched, player, locale=locale).page
    expect(page.locator("[data-gap] > *")).to_have_count(2)
    expect_whole(page)
    page.goto(f"/duels/{over}/#move-13")
    page.locator("[data-review]").click()
    expect(page.locator(".is-best").first).to_be_attached(timeout=180_000)
    expect_whole(page)

    visitor = new_table(over, locale=locale).page
    expect(visitor.locator("[data-position]")).to_contain_text("13")
    expect_whole(visitor)
    visitor.locator(".replay-caption").first.evaluate("box => box.style.overflow = 'hidden'")
    visitor.locator("[data-caption]").first.evaluate("text => text.style.paddingLeft = '999px'")
    visitor.locator(".replay-caption").first.evaluate("box => box.style.whiteSpace = 'nowrap'")
    assert clipped(visitor)
