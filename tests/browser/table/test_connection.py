"""Bad connections. No move is lost or doubled, and the clock stays true."""

import json
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.table.table import cells_of, run_of
from tests.support.bots import TOP_ROW
from tests.support.browsers import http_session
from tests.support.waiting import until


def test_the_socket_drops_between_a_move_and_its_answer(new_table, network, alice, started):
    # The move clears its own cell, so a second copy of it would be a legal move.
    alice.place(started, TOP_ROW[:4])
    table = new_table(started, alice, on=network)
    table.expect_connected()
    network.cut_at = b'"next_card"'
    table.play(["e1", "c3"], first=4)
    table.expect_connected()
    assert network.cut_at is None
    assert cells_of(alice, started) == [*TOP_ROW[:5], "c3"]


def test_ten_seconds_offline(new_table, network, alice, started):
    table = new_table(started, alice, on=network)
    table.play(["a1"])
    card = table.face_up.get_attribute("data-current-card")
    network.down = True
    table.page.context.set_offline(True)
    table.double_click("b2")
    expect(table.cell("b2")).to_have_attribute("data-card", card)
    expect(table.connection).to_have_text("Reconnecting…")
    table.double_click("d4")
    table.page.wait_for_timeout(10_000)
    assert cells_of(alice, started) == ["a1"]

    network.down = False
    table.page.context.set_offline(False)
    table.expect_connected()
    table.play(["c3"], first=2)
    assert cells_of(alice, started) == ["a1", "b2", "c3"]


def test_a_socket_that_dies_in_silence_is_replaced(new_table, network, alice, started):
    table = new_table(started, alice, on=network)
    table.expect_connected()
    opened = network.sockets
    network.silence_sockets()
    table.play(["a1"])
    until(lambda: network.sockets > opened, "a new socket")
    alice.place(started, ["b2"], first=1)
    table.expect_placed(2)
    assert cells_of(alice, started) == ["a1", "b2"]


def test_a_duel_is_played_by_http_when_no_socket_opens(new_table, network, alice, bob):
    duel_id = alice.challenge(bob)
    bob.play(duel_id, [])
    network.no_sockets = True
    table = new_table(duel_id, alice, on=network)
    table.start()
    table.play(TOP_ROW[:4])
    expect(table.page.locator(".preview")).to_have_count(1)
    table.expect_connected()
    table.end_run()
    expect(table.result).to_be_visible()
    assert cells_of(alice, duel_id) == list(TOP_ROW[:4])


def test_300_ms_of_delay(new_table, network, alice, started):
    alice.place(started, TOP_ROW[:3])
    table = new_table(started, alice, on=network)
    table.expect_connected()
    network.delay = 0.3
    table.play(["d1", "e1", "e1"], first=3)
    assert cells_of(alice, started) == [*TOP_ROW[:5], "e1"]
    assert table.board() == run_of(alice, started)["board"]


def test_a_hidden_tab_and_a_wrong_date_leave_the_clock_true(new_table, alice, started):
    table = new_table(started, alice)
    table.play(["a1"])
    table.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 3600000; }")
    tab = table.page.context.new_cdp_session(table.page)
    tab.send("Page.setWebLifecycleState", {"state": "frozen"})
    alice.place(started, ["b2"], first=1)
    asleep = run_of(alice, started)["ms_left"]
    until(lambda: run_of(alice, started)["ms_left"] < asleep - 3000, "three seconds to pass")
    tab.send("Page.setWebLifecycleState", {"state": "active"})

    table.play(["c3"], first=2)
    until(lambda: abs(table.seconds() - run_of(alice, started)["ms_left"] / 1000) < 1.2, "the time")
    assert cells_of(alice, started) == ["a1", "b2", "c3"]


def test_a_card_lands_at_once_and_goes_back_if_refused(new_table, alice, started):
    table = new_table(None, alice)
    held = []

    def hold_moves(browser):
        server = browser.connect_to_server()
        browser.on_message(lambda m: held.append(browser) if '"place"' in m else server.send(m))

    table.page.route_web_socket("**/ws/duels/**", hold_moves)
    table.page.route("**/place", lambda route: route.abort())
    table.page.goto(f"/duels/{started}/")
    table.expect_connected()
    card = run_of(alice, started)["card"]
    table.double_click("c3")
    expect(table.cell("c3")).to_have_attribute("data-card", card)
    expect(table.face_up).to_have_count(0)

    until(lambda: table.page.wait_for_timeout(10) or held, "the move")
    held[-1].send(json.dumps({"type": "error", "code": "cell_taken", "message": "No.", "n": 0}))
    expect(table.flash).to_have_text("No.")
    expect(table.cards).to_have_count(0)
    expect(table.face_up).to_have_attribute("data-current-card", card)


@pytest.mark.parametrize("browser_knows", [True, False])
def test_start_pressed_offline_starts_no_clock_later(new_table, network, alice, bob, browser_knows):
    duel_id = alice.challenge(bob)
    table = new_table(None, alice, on=network)
    table.page.clock.install()
    table.page.goto(f"/duels/{duel_id}/")
    table.expect_connected()
    network.held = True
    table.page.context.set_offline(browser_knows)
    table.button("Start").click()
    table.page.clock.fast_forward(8000 * (not browser_knows))
    expect(table.flash).to_contain_text("cannot be reached")

    network.held = False
    table.page.context.set_offline(False)
    bob.do("start", duel_id)
    bob.place(duel_id, ["a1"])
    table.expect_connected()
    table.page.wait_for_timeout(500)
    assert run_of(alice, duel_id)["state"] == "waiting"
    table.start()


@pytest.mark.parametrize("sockets", [True, False])
def test_a_player_who_is_signed_out_is_shown_the_table_as_a_visitor(
    new_table, network, alice, started, sockets
):
    network.no_sockets = not sockets
    table = new_table(started, alice, on=network)
    table.expect_connected()
    secret = next(c["value"] for c in table.page.context.cookies() if c["name"] == "csrftoken")
    table.page.request.post("/logout/", form={"csrfmiddlewaretoken": secret}, max_redirects=0)
    expect(table.page.get_by_role("link", name="Sign in").first).to_be_visible()
    table.expect_connected()


def test_another_site_s_csrf_cookie_is_not_taken_for_ours(new_table, network, alice, started):
    network.no_sockets = True
    table = new_table(None, alice, on=network)
    # A longer path puts it first.
    cookie = {"name": "wiki_csrftoken", "value": "x" * 32, "domain": "127.0.0.1", "path": "/duels"}
    table.page.context.add_cookies([cookie])
    table.page.goto(f"/duels/{started}/")
    table.play(["a1"])


def test_a_player_banned_in_mid_run_is_told(new_table, site, alice, started):
    table, moderator = new_table(started, alice), site.player()
    table.play(["c3"])
    site.command("moderator", moderator.name, check=True)
    with closing(http_session(site, moderator.name)) as session:
        assert session.post(f"/players/{alice.name}/ban/").status_code == 302
    expect(table.page.get_by_text("A moderator has banned this account.")).to_be_visible()
