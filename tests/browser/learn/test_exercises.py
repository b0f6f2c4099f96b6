"""A lesson and a puzzle on the real grid, by touch and by keyboard."""

import re

import pytest
from playwright.sync_api import expect

from games.house.puzzles.collection import collection
from tests.browser.table.table import PHONE, Table


@pytest.mark.journey
def test_a_newcomer_plays_the_first_lesson_by_touch(new_page, site):
    table = Table(page := new_page(site, **PHONE, reduced_motion="reduce"))
    remark, onward = page.locator(".task-remark"), page.get_by_role("link", name="Continue")

    def tap_twice(cell):
        table.cell(cell).tap()
        table.cell(cell).tap()

    page.goto("/")
    page.locator("[data-lesson-offer] a").tap()
    tap_twice("a5")
    expect(remark).to_contain_text("Not there.")
    expect(remark).to_be_in_viewport(ratio=1)
    expect(page.locator(".is-in-question")).to_have_count(5)
    assert "a5" not in table.board()

    page.context.set_offline(True)
    tap_twice("c2")
    expect(table.flash).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    tap_twice("c2")
    expect(table.score).to_have_text("10")
    expect(onward).to_be_in_viewport(ratio=1)

    page.goto("/learn/pairs/?step=3")
    tap_twice("c4")
    expect(remark).to_contain_text("That pays 80 points.")
    page.reload()
    expect(table.score).to_have_text("80")
    tap_twice("e2")
    onward.tap()
    expect(page.get_by_text("Step 4 of 4")).to_be_visible()
    tap_twice("c3")
    onward.tap()
    expect(page.get_by_text("Lesson finished")).to_be_visible()
    page.get_by_role("link", name="All lessons").tap()
    expect(page.locator("[data-finished]")).to_have_text("Finished: 1 of 8")


def test_puzzles_by_keyboard_and_by_one_click_in_french(new_page, site):
    table = Table(page := new_page(site, locale="fr-FR", reduced_motion="reduce"))
    heading, rating = page.locator(".task h2"), page.locator("[data-my-rating]")

    def on_show():
        expect(table.face_up).to_be_visible()
        return collection()[int(re.search(r"\d+", heading.inner_text())[0])]

    page.goto("/puzzles/")
    first = on_show()
    assert table.board() == first.run().board
    table.type(first.best[-1])
    expect(page.locator(".task-remark")).to_contain_text("Oui.")
    expect(rating).to_contain_text("+")
    expect(table.voice).to_contain_text("Oui.")

    with page.expect_navigation():
        page.keyboard.press("Enter")
    second = on_show()
    assert second != first
    wrong = max(second.losses, key=second.losses.get)
    table.double_click(wrong)
    expect(page.locator(".task-remark")).to_contain_text(f"{second.losses[wrong]} points de plus")
    expect(rating).to_contain_text("-")
    expect(table.cell(second.best[0])).to_have_class(re.compile("is-best"))


def test_the_cards_already_seen_have_the_colours_of_the_cards(new_page, site):
    table = Table(page := new_page(site))
    table.remember({"fourColours": True})
    page.goto(f"/puzzles/{max(collection().values(), key=lambda one: one.run().placed).id}/")
    colours = "signs => [...new Set(signs.map((sign) => getComputedStyle(sign).color))].sort()"
    seen = page.locator(".seen-suits > *").evaluate_all(colours)
    assert len(seen) == 4
    expect(table.face_up).to_be_visible()
    assert set(page.locator("[data-stage] .card:has(svg)").evaluate_all(colours)) <= set(seen)
