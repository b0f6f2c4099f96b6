"""A finished duel: its replay, and the house's run played back."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games import rules
from tests.support.bots import TOP_ROW

SCATTERED = ["c3", "a1", "e5", "b2", "a5", "e1", "c1", "d2"]


@pytest.fixture(scope="module")
def finished(site):
    first, second = site.player(), site.player()
    duel_id = first.challenge(second)
    first.play(duel_id, TOP_ROW[:12])
    return second.play(duel_id, SCATTERED)


def position(table):
    return table.page.locator("[data-position]")


def test_both_grids_move_in_step(new_table, finished):
    table = new_table()
    page = table.page
    deal = rules.Run(tuple(rules.deal(finished["seed"])))

    def expect_at(placed):
        expect(position(table)).to_have_text(f"Card {placed} of 12")
        for seat, cells in enumerate((TOP_ROW, SCATTERED)):
            assert table.board(f'[data-seat="{seat}"]') == deal.play(cells[:placed]).board

    page.goto(f"/duels/{finished['id']}/#move-4")
    expect_at(4)
    page.keyboard.press("ArrowRight")
    expect_at(5)
    expect(page.locator(".is-lit")).to_have_count(5)
    expect(page).to_have_url(re.compile("#move-5$"))
    table.button("Previous card").click()
    expect_at(4)
    page.get_by_role("slider").fill("9")
    expect_at(9)
    expect(page.locator('[data-seat="1"] [data-caption]')).to_have_text("The run ended here.")
    table.button("Speed 1×").click()
    expect(table.button("Speed 2×")).to_be_visible()
    table.button("Play the replay").click()
    expect_at(12)
    expect(table.button("Play the replay")).to_be_visible()
    expect(page.locator(".chart path")).to_have_count(2)
    table.button("Previous card").click()
    expect(page).to_have_url(re.compile("#move-11$"))
    table.button("Français").click()
    expect(position(table)).to_have_text("Carte 11 sur 12")
    assert not table.errors


def test_the_record_downloads_and_the_deal_can_be_tried_again(new_table, finished):
    table = new_table(finished["id"])
    expect(table.page.get_by_text(finished["seed"])).to_be_hidden()
    table.page.get_by_text("How do I know this was fair?").click()
    with table.page.expect_download() as download:
        table.page.get_by_role("link", name="Download the record").click()
    assert json.loads(Path(download.value.path()).read_text())["seed"] == finished["seed"]
    table.page.get_by_role("link", name="Try this deal again").click()
    table.button("Take my time").click()
    expect(table.face_up).to_have_attribute("data-current-card", rules.deal(finished["seed"])[0])


def test_the_house_run_is_played_back_before_the_result(new_table, alice):
    duel_id = alice.open(house=1)
    table = new_table(duel_id, alice)
    expect(table.page.locator('[data-seat="1"]')).to_contain_text("Computer 1/5")
    table.start()
    table.end_run()
    expect(table.button("Skip to the result")).to_be_visible(timeout=120_000)
    house = alice.duel(duel_id)["runs"][1]
    expect(table.cards.nth(1)).to_be_visible()
    assert table.board().items() <= {(move["cell"], move["card"]) for move in house["moves"]}
    table.page.reload()
    expect(table.cards.nth(1)).to_be_visible()
    expect(table.page.locator("[data-news]")).to_have_text("Watching Koala")
    expect(table.result).to_have_count(0)
    table.button("Skip to the result").click()
    expect(table.page.locator("[data-total]")).to_have_text(["0", str(house["score"])])
    table.page.reload()
    expect(table.result).to_be_visible()
