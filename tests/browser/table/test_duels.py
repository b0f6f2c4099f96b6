"""Whole duels, with each player and the spectator in a browser of their own."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from games import rules
from tests.browser.table.table import cells_of, run_of
from tests.support.bots import TOP_ROW
from tests.support.cluster import shorten
from tests.support.waiting import until

LEFT_COLUMN = ["a1", "a2", "a3", "a4", "a5"] * 10


@pytest.mark.journey
def test_a_whole_duel_by_double_click_and_drag(new_table, alice, bob):
    duel_id = alice.open()
    first = new_table(duel_id, alice)
    second = new_table(duel_id, bob, reduced_motion="no-preference")
    second.button("Accept").click()
    expect(first.prompt).to_contain_text(f"You play against {bob.name}")
    spectator = new_table(duel_id)
    first.start()
    second.start()
    assert first.face_up.get_attribute("data-current-card") == run_of(bob, duel_id)["card"]

    second.play(LEFT_COLUMN[:7], second.drag)
    expect(spectator.page.locator('[data-seat="1"]')).to_contain_text("7 of 50 placed")
    expect(spectator.cards).to_have_count(0)
    expect(spectator.clock).to_have_text(re.compile("^[0-4]:"))
    expect(second.page.locator("[data-watchers]")).to_have_text("1 watcher")
    first.play(TOP_ROW)

    # Alice's end unseals Bob's run, for her and for a socket that was opened before.
    for watcher in first, spectator:
        expect(watcher.page.get_by_role("grid", name=f"{bob.name}’s grid")).to_be_visible()
        assert watcher.board() == run_of(bob, duel_id)["board"]
    second.play(LEFT_COLUMN[7:12], second.drag, first=7)
    for watcher in first, spectator:
        watcher.expect_placed(12)
        assert watcher.board() == second.board() == run_of(bob, duel_id)["board"]
    second.end_run()

    for table in first, second, spectator:
        expect(table.result).to_be_visible()
    duel = alice.duel(duel_id)
    cards = rules.deal(duel["seed"])
    scores = [rules.score(cards, TOP_ROW), rules.score(cards, LEFT_COLUMN[:12])]
    assert cells_of(alice, duel_id) == list(TOP_ROW)
    assert cells_of(bob, duel_id) == LEFT_COLUMN[:12]
    changes = [f"{run['rating_change']:+}".replace("-", "−") for run in duel["runs"]]
    for table in first, second, spectator:
        expect(table.page.locator("[data-total]")).to_have_text(list(map(str, scores)))
        expect(table.page.locator("[data-rating-change]")).to_contain_text(changes)
        expect(table.page.locator("[data-view] code")).to_have_text(
            [duel["commitment"], duel["seed"]]
        )
        assert not table.errors


@pytest.mark.journey
def test_one_after_the_other_by_keyboard_alone(new_table, alice, bob):
    duel_id = alice.open()
    table = new_table(duel_id, alice)
    table.button("Start").press("Enter")
    expect(table.cell("c3")).to_be_focused()
    for key in "ArrowUp", "ArrowUp", "ArrowUp", "ArrowLeft", "ArrowLeft", "Enter":
        table.page.keyboard.press(key)
    table.play(TOP_ROW[1:], table.type, first=1)
    expect(table.debrief).to_contain_text("Your run is over")
    mine = run_of(alice, duel_id)
    assert cells_of(alice, duel_id) == list(TOP_ROW)

    bob.do("accept", duel_id)
    expect(table.debrief).to_contain_text(f"Stay to watch {bob.name} play")
    bob.do("start", duel_id)
    theirs = bob.place(duel_id, LEFT_COLUMN[:25])[-1]["score"]
    table.expect_placed(25)
    # Both cleared the same five cards at a time, so they are level at every card.
    assert theirs == sum(move["points"] for move in mine["moves"][:25])
    expect(table.page.locator("[data-gap] > *")).to_have_text(
        [f"You at this card: {theirs}", "level"]
    )
    bob.place(duel_id, LEFT_COLUMN[25:], first=25)
    expect(table.result).to_have_text("A draw")
    expect(table.result).to_be_focused()


def test_one_who_has_finished_sees_how_far_behind_they_are(new_table, alice, bob):
    duel_id = alice.challenge(bob)
    alice.play(duel_id, [])
    bob.do("start", duel_id)
    score = bob.place(duel_id, TOP_ROW[:48])[-1]["score"]
    table = new_table(duel_id, alice)
    table.expect_placed(48)
    assert table.board() == run_of(bob, duel_id)["board"]
    gap = f"{score} behind" if score else "level"
    expect(table.page.locator("[data-gap] > *")).to_have_text(["You at this card: 0", gap])
    expect(table.page.locator("[data-log] li")).to_have_count(9)


def test_a_run_that_times_out(new_table, new_site):
    site = new_site(RUN_SECONDS=3)
    alice, bob = site.player(), site.player()
    duel_id = alice.challenge(bob)
    table = new_table(duel_id, alice, on=site)
    expect(table.clock).to_have_text("0:03")
    table.button("Start").click()
    expect(table.clock).to_have_text("0:00")
    expect(table.debrief).to_contain_text("Your run is over")
    expect(table.face_up).to_have_count(0)
    assert run_of(alice, duel_id)["state"] == "done"


def test_the_last_30_seconds_are_shown_and_spoken(new_table, site, alice):
    shorten(site, duel_id := alice.open(), 33)
    table = new_table(duel_id, alice)
    warning = table.page.locator(".is-low")
    expect(table.clock).to_have_text("0:33")
    expect(warning).to_have_count(0)
    table.button("Start").click()
    expect(table.voice).to_contain_text("seconds left")
    expect(warning).to_be_visible()
    assert table.seconds() <= 30


def test_ending_a_run_asks_first(new_table, alice, started):
    table = new_table(started, alice)
    table.button("End my run").click()
    table.button("Keep playing").click()
    table.play(["c3"])
    assert run_of(alice, started)["state"] == "playing"
    table.end_run()
    expect(table.debrief.locator(".debrief-links a")).to_have_text(["New game", "Leave"])


def test_a_reload_and_a_second_tab_show_the_true_state(new_table, alice, started):
    table, other = new_table(started, alice), new_table(started, alice)
    table.play(["a1", "b2"])
    other.play(["e5"], first=2)
    table.expect_placed(3)
    table.page.reload()
    table.expect_placed(3)
    assert table.board() == other.board() == run_of(alice, started)["board"]


def test_a_rematch_offer_moves_no_button_and_goes_when_cancelled(new_table, alice, bob):
    duel_id = alice.challenge(bob)
    alice.play(duel_id, ["a1"]), bob.play(duel_id, [])
    table = new_table(duel_id, alice, viewport={"width": 1280, "height": 720})
    expect(table.page.locator("[data-inbox]")).to_have_attribute("data-inbox", "live")
    new_game = table.page.get_by_role("link", name="New game")
    table.page.evaluate("document.fonts.ready")
    before = new_game.bounding_box()
    rematch = bob.do("rematch", duel_id)["id"]
    expect(table.button("Rematch offered")).to_be_visible()
    assert new_game.bounding_box() == before
    toast, header = table.page.locator("[data-notice]"), table.page.get_by_role("banner")
    expect(toast).to_contain_text(f"{bob.name} offers you a rematch.")
    assert toast.bounding_box()["y"] > header.bounding_box()["height"]
    until(lambda: all(notice["read"] for notice in alice.get("/inbox")["items"]), "the reading")
    bob.do("cancel", rematch)
    expect(table.button("Rematch")).to_be_visible()


def test_a_table_opens_one_socket_and_the_bell_outlives_it(new_table, alice, bob):
    table, opened = new_table(player=alice), []
    table.page.on("websocket", lambda socket: opened.append(urlsplit(socket.url).path))
    duel_id = alice.open(house=1)
    table.page.goto(f"/duels/{duel_id}/")
    expect(table.page.locator("[data-inbox]")).to_have_attribute("data-inbox", "live")
    bob.open(invite=alice.name)
    expect(table.page.locator("[data-unread]")).to_have_text("1")
    assert opened == [f"/ws/duels/{duel_id}/"]
    with table.page.expect_websocket():
        alice.do("cancel", duel_id)
    bob.open(invite=alice.name)
    expect(table.page.locator("[data-unread]")).to_have_text("2")
    assert opened[1:] == ["/ws/inbox/"]


def test_phrases_and_a_rematch(new_table, alice, bob):
    duel_id = alice.challenge(bob)
    first = new_table(duel_id, alice)
    bob.do("say", duel_id, phrase="good_luck")
    expect(first.page.locator('[data-seat="1"] [data-phrase]')).to_have_text("Good luck!")
    alice.play(duel_id, ["a1"])
    bob.play(duel_id, [])
    expect(first.result).to_be_visible()
    second = new_table(duel_id, bob)
    first.button("Say something").click()
    first.button("Well played!").click()
    expect(second.page.locator('[data-seat="0"] [data-phrase]')).to_have_text("Well played!")

    first.button("Rematch").click()
    second.button("Rematch offered").click()
    rematch = alice.duel(duel_id)["rematch"]
    for table, opponent in (first, bob), (second, alice):
        expect(table.page).to_have_url(re.compile(f"/duels/{rematch}/"))
        expect(table.prompt).to_contain_text(f"You play against {opponent.name}")
