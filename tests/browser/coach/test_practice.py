import json

import pytest
from playwright.sync_api import expect

from games import rules
from tests.support.bots import TOP_ROW
from tests.support.duels import SEED

DEAL = rules.Run(tuple(rules.deal(SEED)))
# The house thinks at a low priority.
THINKING_MS = 180_000


def test_a_run_survives_clumsy_hands(new_table):
    table = new_table()
    page = table.page
    page.goto(f"/practice/?seed={SEED}")
    table.button("Take my time").click()
    table.play(TOP_ROW[:7], table.type)

    held = []
    page.route("**/api/v1/practice", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/v1/practice"):
        table.type("uuu")
    page.wait_for_timeout(100)
    held.pop().continue_()
    table.expect_placed(4)
    assert table.board() == DEAL.play(TOP_ROW[:4]).board

    for leave in (
        page.reload,
        lambda: page.evaluate("location = '/practice/'"),
        page.locator("footer").get_by_role("button", name="Français").click,
    ):
        with page.expect_navigation():
            leave()
        table.expect_placed(4)
    assert page.url.endswith(f"?seed={SEED}")

    table.type("sr")
    expect(page.locator(".star-lines")).to_be_visible()
    turned = [card[0] for card in DEAL.cards[:5]]
    counts = [str(8 - turned.count(rank)) for rank in rules.cards.RANKS]
    expect(page.locator("[data-unseen] dd")).to_have_text(counts)
    assert not table.errors


@pytest.mark.journey
def test_a_hint_the_debrief_and_another_try(new_table, site):
    hint = site.visitor().post("/practice/hint", seed=SEED, cells=["c3"])
    table = new_table()
    page = table.page
    page.goto(f"/practice/?seed={SEED}&day=2001-01-01")
    page.route("**/daily/2001-01-01/rank/?score=0", lambda route: route.fulfill(body="Last"))
    table.button("Take my time").click()
    table.play(["c3"])
    table.button("Hint").click()
    expect(page.locator(".is-best")).to_have_attribute("data-cell", hint["cell"])
    expect(page.locator("[data-reason]")).to_have_text(hint["why"]["text"])
    lit = page.locator(".is-in-question").evaluate_all("all => all.map((c) => c.dataset.cell)")
    assert set(lit) == {cell for line in hint["why"]["lines"] for cell in line} != set()

    table.button("End the run").click()
    expect(page.locator(".rung")).to_have_count(6, timeout=THINKING_MS)
    expect(page.locator("[data-why]")).to_contain_text("Keep the centre for last.")
    expect(page.locator("[data-day-rank]")).to_have_text("Last")
    expect(page.locator("[data-earlier]")).to_have_count(0)

    page.get_by_role("link", name="Retry from here").click()
    table.play(TOP_ROW[:5], table.type)
    score = DEAL.play(TOP_ROW[:5]).score
    table.button("End the run").click()
    earlier = page.locator("[data-earlier]")
    expect(earlier).to_contain_text("Your last try", timeout=THINKING_MS)
    expect(earlier).to_contain_text(f"{score} more now" if score else "the same now")


def test_this_deal_again_is_remembered_and_a_new_deal_is_new(new_table):
    table = new_table()
    page = table.page
    page.route("**/practice/debrief/*", lambda route: route.abort())
    page.goto("/practice/")
    attempt = {"seed": SEED, "cells": TOP_ROW[:49], "phase": "playing", "msLeft": None}
    page.evaluate("kept => sessionStorage.practice = kept", json.dumps(attempt | {"search": ""}))
    page.reload()
    table.play(["e1"], first=49)
    expect(page.locator("[data-final]")).to_have_text(f"{DEAL.play(TOP_ROW).score} points")
    expect(page.get_by_role("alert")).to_contain_text("The server cannot be reached")

    table.button("Try this deal again").click()
    page.reload()
    expect(table.prompt.get_by_text("The same deal again")).to_be_visible()
    with page.expect_response("**/api/v1/practice") as answer:
        table.button("Take my time").click()
    assert answer.value.json()["seed"] == SEED
    page.get_by_role("link", name="New deal").click()
    with page.expect_response("**/api/v1/practice") as answer:
        table.button("Take my time").click()
    assert answer.value.json()["seed"] != SEED


def test_against_the_clock(new_table):
    table = new_table()
    page = table.page
    page.route("**/practice/debrief/*", lambda route: route.abort())
    page.clock.install()
    page.goto("/practice/?seed=nonsense")
    expect(table.prompt.get_by_text("this is a fresh deal")).to_be_visible()
    table.button("Against the clock").click()
    table.play(["a1"])
    page.clock.fast_forward(100_000)
    page.reload()
    table.expect_placed(1)
    assert table.seconds() <= 200, "a reload gives no time back"

    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.clock.fast_forward((table.seconds() - 29) * 1000)
    expect(page.locator(".clock.is-low")).to_be_visible()
    expect(table.voice).to_contain_text("seconds left")
    page.clock.fast_forward(60_000)
    # The second half of a double-click, on a button that has just appeared under it.
    over = table.prompt.get_by_text("Your run is over")
    expect(over).to_be_visible()
    page.mouse.click(*table.centre(table.button("Try this deal again")))
    expect(over).to_be_visible()
    expect(table.clock).to_have_text("0:00")
    expect(table.button("Undo")).to_be_disabled()
