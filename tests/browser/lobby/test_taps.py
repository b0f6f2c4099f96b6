"""On any page, a tap acts only on what its maker could see."""

import time

from playwright.sync_api import expect

from tests.browser.table.table import PHONE


def tap(page, x, y, at):
    """A tap dated `at`, so that a slow machine cannot stretch a double tap into two."""
    tools = page.context.new_cdp_session(page)
    for kind, points in ("touchStart", [{"x": x, "y": y}]), ("touchEnd", []):
        event = {"type": kind, "touchPoints": points, "timestamp": at}
        tools.send("Input.dispatchTouchEvent", event)


def test_a_double_tap_declines_one_invitation(window, site):
    invitee = site.player()
    duels = [site.player().open(invite=invitee.name) for __ in range(2)]
    phone = window(invitee, **PHONE)
    page, cross = phone.page, phone.button("Decline").first
    (x, y), at = phone.centre(cross), time.time()
    with page.expect_navigation():
        tap(page, x, y, at)
    expect(phone.button("Decline")).to_have_count(1)
    assert phone.centre(cross) == (x, y)
    page.evaluate("addEventListener('submit', () => (sessionStorage.sent = true))")
    # Late enough for the browser to count it as a first tap.
    tap(page, x, y, at + 0.45)
    page.get_by_role("button", name="Menu").tap()
    expect(page.locator("#site-nav")).to_be_visible()
    assert not page.evaluate("sessionStorage.sent")
    assert [invitee.duel(duel)["invited"] for duel in duels] == [invitee.name, None]
    page.keyboard.press("Escape")
    with page.expect_navigation():
        cross.tap()
    assert invitee.duel(duels[0])["invited"] is None


def test_a_tap_that_closes_a_menu_or_a_dialog_answers_no_puzzle(window):
    phone = window(**PHONE)
    page, answers = phone.page, []
    page.on("request", lambda request: request.method == "POST" and answers.append(request))
    page.goto("/puzzles/1/")
    expect(phone.face_up).to_be_visible()
    # The dialog is made small, since it leaves only the edge of a phone's grid in reach.
    page.locator("#settings").evaluate("dialog => (dialog.style.maxHeight = '4rem')")
    uncovered = """() => [...document.querySelectorAll("[data-cell]:not([data-card])")]
        .findLast((cell) => {
            const cover = document.querySelector(":popover-open, [open]").getBoundingClientRect();
            const {left, right, top, bottom} = cell.getBoundingClientRect();
            return top > cover.bottom || bottom < cover.top || right < cover.left;
        }).dataset.cell"""
    for opener, opened in ("Menu", "#site-nav"), ("Settings", "#settings"):
        phone.button(opener).tap()
        expect(page.locator(opened)).to_be_visible()
        cell = phone.cell(page.evaluate(uncovered))
        page.touchscreen.tap(*phone.centre(cell))
        expect(page.locator(opened)).to_be_hidden()
    expect(page.locator(".task-text")).to_contain_text("One tap answers.")
    assert not answers
    cell.tap()
    expect(page.locator(".task-remark")).to_be_visible()
    assert len(answers) == 1
