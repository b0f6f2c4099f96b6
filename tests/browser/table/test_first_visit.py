"""What Start waits for when nothing is cached, and what it does not."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table.table import PHONE

MOST_REQUESTS = 30
NOT_FOR_START = re.compile(r"/(drag|effects|awake|app|bell|inbox|copy)\.js|favicon|/manifest")
WIDE = {"viewport": {"width": 1440, "height": 900}}


def hold(page, addresses):
    held = []
    page.route(addresses, lambda route: held.append(route))
    return held


def fetched(page):
    return page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")


def test_start_waits_for_few_files_and_dragging_comes_later(new_table, alice, bob):
    table = new_table(None, alice)
    held = hold(table.page, NOT_FOR_START)
    table.page.goto(f"/duels/{alice.challenge(bob)}/", wait_until="commit")
    table.expect_connected()
    table.start()
    assert len(fetched(table.page)) <= MOST_REQUESTS
    assert len([name for name in fetched(table.page) if name.endswith(".css")]) == 2
    table.play(["a1"])

    for route in held:
        route.continue_()
    table.page.unroute(NOT_FOR_START)
    dragging = next(route.request.url for route in held if route.request.url.endswith("/drag.js"))
    table.page.evaluate("(url) => import(url)", dragging)
    table.drag("b1")
    table.expect_placed(2)
    assert not table.errors


def test_no_module_that_start_needs_is_found_late(new_table, alice, bob):
    """One that the page does not name is asked for a round trip after the one that imports it."""
    table = new_table(None, alice)
    html = table.page.goto(f"/duels/{alice.challenge(bob)}/").text()
    table.expect_connected()
    modules = re.findall(r"/js/(?:table|net)/[\w-]+\.js", " ".join(fetched(table.page)))
    assert modules
    assert [name for name in modules if name not in html] == []


def test_a_line_is_cleared_though_the_optional_scripts_never_come(new_table, alice, bob):
    table = new_table(None, alice)
    table.page.route(NOT_FOR_START, lambda route: route.abort())
    table.page.goto(f"/duels/{alice.challenge(bob)}/")
    table.start()
    table.play(["a1", "b1", "c1", "d1", "e1"])
    expect(table.cards).to_have_count(0)


@pytest.mark.parametrize("locale", ["en-GB", "fr-FR"])
@pytest.mark.parametrize("screen", [PHONE, WIDE], ids=["phone", "wide"])
def test_start_stays_put_as_fonts_and_scripts_arrive(new_table, alice, bob, screen, locale):
    table = new_table(None, alice, locale=locale, **screen)
    held = hold(table.page, late := re.compile(r"\.woff2|/table/main\.js"))
    table.page.goto(f"/duels/{alice.challenge(bob)}/", wait_until="commit")
    start = table.page.locator("[data-start]")
    table.page.wait_for_function("() => performance.getEntriesByType('paint').length")
    before = table.centre(start)
    for route in held:
        route.continue_()
    table.page.unroute(late)
    expect(table.connection).to_have_attribute("data-connection", "connected")
    table.page.evaluate("document.fonts.ready")
    assert table.centre(start) == pytest.approx(before, abs=1)
