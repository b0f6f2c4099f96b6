"""In Firefox: a whole duel by double click, dragging and keys, and the service worker."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from games import rules
from tests.browser.other_browsers.firefox import firefox
from tests.support.bots import TOP_ROW
from tests.support.waiting import until


def test_a_whole_duel(new_site, tmp_path):
    def wait_for_card(n):
        shown = "[data-left]", "[data-current-card]"
        until(lambda: tab.text(shown[0]) == str(50 - n) and tab.text(shown[1]) is not None, n)

    def wait_for_socket():
        until(lambda: tab.text("[data-connection]") == "Connected", "the socket")

    site = new_site()
    rival = site.player()
    with firefox(tmp_path) as tab:
        tab.go(site.url)
        tab.value("""localStorage.settings = '{"introSeen": true}'""")
        tab.click("button", "New game")
        [table] = until(lambda: rival.get("/tables")["items"], "the table")
        rival.do("accept", table["id"])
        rival.play(table["id"], [])
        wait_for_socket()
        until(lambda: rival.name in tab.text("main"), "the rival")
        tab.click("button", "Start")
        for n, cell in enumerate(TOP_ROW):
            wait_for_card(n)
            target = f'[data-board="mine"] [data-cell="{cell}"]'
            if n == 20:
                site.stop(), site.start()
                wait_for_socket()
            if n < 3:
                tab.click(target, times=2)
            elif n < 6:
                tab.drag("[data-current-card]", target)
            else:
                tab.type(cell)
        until(lambda: tab.text("[data-finished] h1"), "the result")
        duel = rival.duel(table["id"])
        run = duel["runs"][0]
        assert (duel["state"], [move["cell"] for move in run["moves"]]) == ("over", list(TOP_ROW))
        assert str(rules.score(rules.deal(duel["seed"]), TOP_ROW)) in tab.text("[data-finished]")
        assert [error for error in tab.errors if "ws://" not in error] == []


class NoServer(BaseHTTPRequestHandler):
    """What a proxy answers while the site behind it is down."""

    def do_GET(self):
        self.send_error(502)

    do_POST = do_GET


def test_a_form_goes_through_the_worker_and_waits_behind_a_proxy(new_site, tmp_path):
    site = new_site()
    with firefox(tmp_path) as tab:
        tab.go(site.url)
        until(lambda: tab.value("Boolean(navigator.serviceWorker.controller)"), "the worker")
        site.stop()
        with ThreadingHTTPServer(("127.0.0.1", site.port), NoServer) as proxy:
            Thread(target=proxy.serve_forever, daemon=True).start()
            tab.click("button", "Play now")
            until(lambda: tab.text("h1") == "No connection", "the offline page")
            proxy.shutdown()
        site.start()
        until(lambda: tab.text("[data-daily]"), "the lobby")
        assert site.visitor().get("/tables")["items"] == []
        tab.click("button", "Play now")
        until(lambda: site.visitor().get("/tables")["items"], "the table")
