"""A called round: three phones, one of them slow, an absentee and the big screen."""

from playwright.sync_api import expect

from tests.browser.table.table import PHONE
from tests.browser.tournaments.test_evening import PROJECTOR, STILL, Phone
from tests.support.browsers import expect_accessible
from tests.system.tournaments.evening import entry_of, run_call_out, set_up, skip_pause

# A double tap that lands in the very instant at which the next card shows.
LATE_TAPS = """() => new MutationObserver((__, observer) => {
  observer.disconnect();
  for (const __ of [1, 2]) document.querySelector('[data-cell="e3"]').click();
}).observe(document.querySelector("[data-top]"), {attributeFilter: ["data-current-card"]})"""


class CalledPhone(Phone):
    def expect_card(self, n):
        self.expect_placed(n)
        expect(self.voice).to_contain_text(f"Card {n + 1}: ")
        # A tap that comes with the card was meant for the one before.
        expect(self.page.locator(".stage.is-waiting")).to_have_count(0)

    def tap(self, cell):
        self.page.touchscreen.tap(*self.centre(self.cell(cell)))

    def put(self, n, cell):
        self.expect_card(n)
        self.type(cell)


def test_three_phones_a_slow_player_an_absentee_and_the_big_screen(site, new_page):
    players = olga, ann, slow, absentee = [site.player() for __ in range(4)]
    path = set_up(olga, players, pace="called", card_seconds=30, rounds=2, pause_seconds=600)
    phones = olgas, anns, slows = [
        CalledPhone(new_page(site, player, **PHONE, **STILL)) for player in (olga, ann, slow)
    ]
    screen = new_page(site, **PROJECTOR, **STILL)
    screen.goto(f"{path}/screen/")
    waited_for = screen.locator("[data-slowest]")
    for phone in phones:
        phone.page.goto(f"{path}/")
    olga.post(f"{path}/start")
    skip_pause(site, path)
    entry = entry_of(slow, path)

    # Card 1. The slow player has marked a cell when the call ends.
    expect(waited_for).to_have_text("Waiting for 4 players")
    anns.expect_card(0)
    card = anns.face_up.get_attribute("data-current-card")
    expect(screen.locator("[data-last-card] use")).to_have_attribute(
        "href", f"#face-{card[1]}-{card[0]}"
    )
    assert 0 < anns.seconds() <= 30
    anns.tap("a1")
    anns.tap("a1")
    olgas.put(0, "a1")
    expect(anns.page.locator(".call-note")).to_have_text("2 players are still thinking")
    expect(waited_for).to_have_text(f"Waiting for {slow.name} and {absentee.name}")
    expect(screen.locator(".leader-grid .card")).to_have_count(0)
    slows.expect_card(0)
    slows.tap("c3")
    expect(slows.page.locator(".is-marked")).to_have_count(1)
    slows.page.evaluate(LATE_TAPS)
    run_call_out(site, entry)
    expect(slows.voice).to_contain_text("went on b1")
    expect(slows.page.locator(".is-missed")).to_have_attribute("data-cell", "b1")
    slows.expect_card(1)
    slows.tap("c3")
    assert slows.board() == {"b1": card}
    expect(screen.locator(".leader").first.locator(".card")).to_have_count(1)

    # Card 2. A second miss puts both away, and a reload costs nothing.
    olgas.put(1, "b1")
    anns.page.reload()
    anns.put(1, "b1")
    expect(waited_for).to_have_text(f"Waiting for {slow.name} and {absentee.name}")
    run_call_out(site, entry)
    expect(slows.button("I’m back")).to_be_focused()
    expect_accessible(slows.page)
    expect(screen.locator(".runner.is-away")).to_have_count(2)
    for phone in olgas, anns:
        phone.put(2, "c1")

    # Card 4 came without them. The slow player is back, at the entry's own address.
    slows.page.goto(f"/duels/{entry}/")
    slows.button("I’m back").click()
    expect(slows.button("I’m back")).to_be_hidden()
    olgas.put(3, "d1")
    anns.put(3, "d1")
    expect(waited_for).to_have_text(f"Waiting for {slow.name}")

    # The organiser pauses from her own table.
    olgas.button("Pause the calling").click()
    expect(screen.locator("[data-call-clock]")).to_have_text("Paused")
    expect(anns.page.locator(".call-note")).to_have_text("The calling is paused.")
    slows.put(3, "c3")
    expect(waited_for).to_be_empty()
    expect(anns.face_up).to_have_count(0)
    olgas.button("Resume the calling").click()
    for phone in phones:
        phone.expect_card(4)
    expect(screen.locator("[data-frontier]")).to_have_text("Card 5 of 50")

    for player in olga, ann, slow:
        player.do("finish", entry_of(player, path))
    expect(screen.locator(".standing")).to_have_count(4)
    slows.page.wait_for_url(f"**{path}/")
    slows.page.goto(f"/duels/{entry}/#move-1")
    expect(slows.page.locator("[data-caption]")).to_contain_text("missed, so it is not judged")
