from playwright.sync_api import expect

from games import rules
from tests.support.bots import TOP_ROW

SEED = "0" * 64
DEAL = rules.Run(tuple(rules.deal(SEED)))


def test_undo_a_hint_and_a_reload(new_table, site):
    table = new_table()
    table.page.goto(f"/practice/?seed={SEED}")
    table.button("Take my time").click()
    table.play(TOP_ROW[:5])
    expect(table.cards).to_have_count(0)
    table.button("Undo").click()
    table.expect_placed(4)
    assert table.board() == DEAL.play(TOP_ROW[:4]).board

    table.page.reload()
    table.expect_placed(4)
    table.button("Hint").click()
    best = site.visitor().post("/practice/hint", seed=SEED, cells=TOP_ROW[:4])["cell"]
    expect(table.page.locator(".is-best")).to_have_attribute("data-cell", best)
    assert not table.errors


def test_the_last_card_ends_the_run_and_a_new_deal_starts_afresh(new_table):
    table = new_table()
    table.page.goto("/practice/")
    state = {"seed": SEED, "cells": TOP_ROW[:49], "timed": False, "msLeft": 0}
    table.page.evaluate("state => history.replaceState(state, '')", state)
    table.page.reload()
    table.play(["e1"], first=49)
    expect(table.page.locator("[data-final]")).to_have_text(f"{DEAL.play(TOP_ROW).score} points")
    table.prompt.get_by_role("link", name="New deal").click()
    table.button("Take my time").click()
    table.expect_placed(0)
    assert table.page.evaluate("history.state.seed") != SEED


def test_against_the_clock(new_table):
    table = new_table()
    table.page.clock.install()
    table.page.goto("/practice/?seed=nonsense")
    expect(table.prompt).to_contain_text("this is a fresh deal")
    table.button("Against the clock").click()
    table.play(["c3"])
    table.page.clock.fast_forward((table.seconds() - 29) * 1000)
    expect(table.page.locator(".clock.is-low")).to_be_visible()
    expect(table.voice).to_contain_text("seconds left")
    table.page.clock.fast_forward(60_000)
    expect(table.prompt.get_by_text("Your run is over")).to_be_visible()
    expect(table.clock).to_have_text("0:00")
    expect(table.button("Undo")).to_be_disabled()
