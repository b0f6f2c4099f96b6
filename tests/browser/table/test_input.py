"""Mouse, finger and keyboard, and the help that the table gives."""

import re

from playwright.sync_api import expect

from tests.browser.table.table import PHONE, cells_of, run_of
from tests.support.bots import TOP_ROW


def test_one_tap_marks_and_a_second_places_however_slowly(new_table, alice, started):
    table = new_table(started, alice, **PHONE)
    table.cell("a1").tap()
    table.cell("b2").tap()
    expect(table.page.locator(".is-marked")).to_have_attribute("data-cell", "b2")
    table.page.wait_for_timeout(700)
    assert cells_of(alice, started) == []
    table.cell("b2").tap()
    table.expect_placed(1)
    assert cells_of(alice, started) == ["b2"]


def test_a_finger_drags_without_scrolling(new_table, alice, started):
    table = new_table(started, alice, **PHONE)
    screen = table.page.context.new_cdp_session(table.page)

    def swipe(*stops):
        points = [dict(zip("xy", table.centre(stop), strict=True)) for stop in stops]
        for index, point in enumerate(points):
            kind = "touchMove" if index else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe(table.cell("c5"), table.cell("c3"), table.cell("c1"))
    swipe(table.face_up, table.cell("a5"), table.cell("d2"))
    table.expect_placed(1)
    assert cells_of(alice, started) == ["d2"]
    assert table.page.evaluate("[scrollY, String(getSelection())]") == [0, ""]


def test_a_double_click_that_clears_its_cell_places_one_card(new_table, alice, started):
    """The hard case: single clicks are on, and the answer comes between the two clicks."""
    alice.place(started, TOP_ROW[:4])
    table = new_table(started, alice)
    table.button("Settings").click()
    table.page.get_by_label("Place with a single tap or click").check()
    table.page.reload()
    table.expect_placed(4)
    mouse = table.page.mouse
    mouse.click(*table.centre(table.cell("e1")))
    table.expect_placed(5)
    mouse.down(click_count=2)
    mouse.up(click_count=2)
    table.play(["c3"], first=5)
    assert cells_of(alice, started) == [*TOP_ROW[:5], "c3"]


def test_a_taken_cell_or_a_drop_outside_places_nothing(new_table, alice, started):
    table = new_table(started, alice)
    table.play(["c3"])
    table.face_up.drag_to(table.score)
    table.drag("c3")
    expect(table.flash).to_have_text("That cell already holds a card.")
    expect(table.face_up.locator(".card")).to_be_visible()
    table.play(["a1"], first=1)
    assert cells_of(alice, started) == ["c3", "a1"]


def test_a_french_keyboard_needs_no_shift_for_digits(new_table, alice, started):
    table = new_table(started, alice)
    table.expect_placed(0)
    table.page.keyboard.press("b")
    table.cell("c3").dispatch_event("keydown", {"key": "é", "code": "Digit2"})
    table.expect_placed(1)
    assert cells_of(alice, started) == ["b2"]


def test_a_line_is_previewed_named_logged_and_spoken(new_table, alice, started):
    alice.place(started, TOP_ROW[:4])
    points = run_of(alice, started)["previews"]["e1"]
    table = new_table(started, alice, reduced_motion="reduce")
    expect(table.page.locator(".preview")).to_have_text([f"+{points}" if points else "0"])
    expect(table.cell("e1")).to_have_accessible_name(f"e1, empty, would earn {points} points")
    expect(table.cell("d1")).to_have_accessible_name(re.compile(r"d1, \w+ of \w+, last move"))
    table.page.evaluate("""new MutationObserver(() => {
        window.callout ??= document.querySelector(".callout")?.textContent;
        window.moved ||= document.getAnimations().length > 0;
    }).observe(document.body, {childList: true, subtree: true})""")
    table.play(["e1"], first=4)

    expect(table.cards).to_have_count(0)
    expect(table.score).to_have_text(str(points))
    figure = table.page.locator("[data-log] li > :nth-child(2)").text_content()
    assert table.page.evaluate("callout").startswith(figure)
    assert not table.page.evaluate("moved")
    expect(table.voice).to_contain_text(f"on e1. {figure}: {points} points.")
    expect(table.voice.locator("p").last).to_have_text(table.face_up.get_attribute("aria-label"))
    table.page.keyboard.press("t")
    expect(table.voice).to_contain_text(re.compile(r"\d+ seconds left, \d+ points, 45 cards left"))


def test_the_introduction_comes_once_and_never_over_the_clock(new_table, alice):
    duel_id = alice.open()
    table = new_table(duel_id, alice, settings={"introSeen": False}, **PHONE)
    intro = table.page.get_by_role("dialog", name="How to play")
    expect(intro.get_by_text("Tap an empty cell to mark it")).to_be_visible()
    table.button("Next").tap()
    table.button("Next").tap()
    expect(intro.get_by_role("heading")).to_have_text("Multiply to win")
    table.button("Got it").tap()
    expect(table.page.locator("html")).to_have_attribute("data-intro-seen", "true")
    table.page.reload()
    table.expect_connected()
    expect(intro).to_be_hidden()

    table.button("How to play").tap()
    expect(intro).to_be_visible()
    alice.do("start", duel_id)
    expect(intro).to_be_hidden()
    expect(table.page.locator("[data-help]")).to_be_disabled()


def test_a_card_makes_a_sound_unless_muted(new_table, alice, started):
    table = new_table(started, alice)
    table.page.evaluate("""() => {
        const start = OscillatorNode.prototype.start;
        window.tones = 0;
        OscillatorNode.prototype.start = function (when) { tones++; start.call(this, when); };
    }""")
    table.play(["a1", "b2", "c4"])
    heard = table.page.evaluate("tones")
    assert heard
    table.page.get_by_role("checkbox", name="Sound").uncheck()
    table.play(["e3"], first=3)
    assert table.page.evaluate("tones") == heard
