"""One whole duel in Firefox: by double click, by dragging and by keys, across a restart."""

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
