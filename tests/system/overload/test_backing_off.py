"""A real tab facing a server that does not answer, or that asks to be left alone."""

import signal
from itertools import pairwise

from playwright.sync_api import expect

from tests.browser.table.conftest import DESK
from tests.browser.table.table import Table, cells_of

# Requests are timed by the page's own clock, which the test winds on.
NOTE_REQUESTS = """{
    const send = fetch;
    window.asked = [];
    window.fetch = (address, options) => {
        const request = { address, from: performance.now(), to: Infinity };
        asked.push(request);
        const impatience = new AbortController();
        setTimeout(() => impatience.abort(), 8000);
        const answer = send(address, { ...options, signal: impatience.signal });
        return answer.finally(() => (request.to = performance.now()));
    };
}"""


def in_mid_run(site, new_page):
    player = site.player()
    player.do("start", duel_id := player.open(friend=True))
    table = Table(new_page(site, player, **DESK))
    table.page.clock.install()
    table.page.add_init_script(NOTE_REQUESTS)
    return player, duel_id, table


def wind(page, seconds):
    for _ in range(seconds // 2):
        page.clock.fast_forward(2000)


def requests_to(page, address):
    return [each for each in page.evaluate("asked") if address in each["address"]]


def test_it_keeps_one_request_in_flight_while_the_server_is_paused(rigged, new_page):
    player, duel_id, table = in_mid_run(rigged, new_page)
    table.page.goto(f"/duels/{duel_id}/")
    table.expect_connected()
    sockets = []
    table.page.on("websocket", lambda socket: sockets.append(socket.url))
    rigged.process.send_signal(signal.SIGSTOP)
    try:
        table.double_click("c3")
        wind(table.page, 40)
        expect(table.connection).to_have_text("Reconnecting…")
        for address in ("/api/", "/healthz"):
            requests = requests_to(table.page, address)
            assert len(requests) >= 2
            assert all(one["to"] <= after["from"] for one, after in pairwise(requests))
        assert len(sockets) <= 1
    finally:
        rigged.process.send_signal(signal.SIGCONT)
    table.expect_placed(1)
    table.expect_connected()
    assert cells_of(player, duel_id) == ["c3"]


def test_it_obeys_retry_after(rigged, new_page):
    player, duel_id, table = in_mid_run(rigged, new_page)
    busy = {"status": 503, "headers": {"Retry-After": "60"}, "json": {"message": "Busy."}}
    table.page.route("**/place", lambda route: route.fulfill(**busy), times=1)
    table.page.route_web_socket("**/ws/duels/**", lambda socket: socket.close())
    table.page.goto(f"/duels/{duel_id}/")
    with table.page.expect_response("**/place"):
        table.double_click("c3")
    table.page.wait_for_timeout(200)
    wind(table.page, 70)
    table.expect_placed(1)
    # The wound clock may also overtake the repeat, which is then sent once more.
    refused, repeated, *__ = requests_to(table.page, "/place")
    assert repeated["from"] - refused["to"] >= 60_000
    assert cells_of(player, duel_id) == ["c3"]
