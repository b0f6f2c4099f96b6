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


def test_a_tap_that_closes_a_menu_answers_no_puzzle(window):
    phone = window(**PHONE)
    page, answers = phone.page, []
    page.on("request", lambda request: request.method == "POST" and answers.append(request))
    page.goto("/puzzles/1/")
    expect(phone.face_up).to_be_visible()
    phone.button("Menu").tap()
    menu = page.locator("#site-nav").bounding_box()
    cell = next(
        cell
        for cell in page.locator("[data-cell]:not([data-card])").all()
        if phone.centre(cell)[0] < menu["x"] or phone.centre(cell)[1] > menu["y"] + menu["height"]
    )
    page.touchscreen.tap(*phone.centre(cell))
    expect(page.locator("#site-nav")).to_be_hidden()
    expect(page.locator(".task-text")).to_contain_text("One tap answers.")
    assert not answers
    cell.tap()
    expect(page.locator(".task-remark")).to_be_visible()
    assert len(answers) == 1
