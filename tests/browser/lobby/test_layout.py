"""What the lobby shows first, and what comes and goes by itself."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.table.table import PHONE
from tests.support.waiting import until
from tests.system.tournaments.evening import entry_of, skip_pause

LAPTOP = {"viewport": {"width": 1280, "height": 800}}
SMALL = PHONE | {"viewport": {"width": 360, "height": 640}}


def test_the_first_screen_and_tournaments_that_come_and_go(window, new_site):
    site = new_site()
    phone = window(on=site, locale="fr-FR", **SMALL).page
    for first in ".button-brass", "[data-lesson-offer] a", "[data-enter-daily]":
        expect(phone.locator(first)).to_be_in_viewport(ratio=1)
    expect(phone.locator("main .panel:visible")).to_have_count(2)
    assert not phone.evaluate("'htmx' in window")

    me, rival = site.player(), site.player()
    path = f"/tournaments/{rival.post('/tournaments', name='Cup', rounds=1)['id']}"
    cup = phone.locator(".lobby-tournaments .row")
    expect(cup).to_be_visible()
    me.post(f"{path}/enter"), rival.post(f"{path}/enter")
    expect(cup).to_contain_text("2 joueurs")

    for _ in range(3):
        me.challenge(rival)
    rival.open()
    laptop = window(me, on=site, **LAPTOP)
    expect(laptop.rows("mine", "Cup")).to_contain_text("Entered")
    for first in laptop.button("New game"), laptop.button("Accept"), laptop.rows("tournaments"):
        expect(first).to_be_in_viewport(ratio=1)
    rival.post(f"{path}/start")
    skip_pause(site, path)
    for player, entry in [(player, entry_of(player, path)) for player in (me, rival)]:
        player.place(entry, ["a1"]), player.do("finish", entry)
    expect(phone.locator(".lobby-tournaments")).to_be_hidden()
    expect(laptop.rows("mine", "Cup")).to_have_count(0)


def test_a_result_that_i_have_seen_stays_until_i_leave(window, site):
    me, rival = site.player(), site.player()
    duel_id = me.challenge(rival)
    me.play(duel_id, ["a1"]), rival.play(duel_id, [])
    mine = window(me)
    until(lambda: mine.page.title() and me.get("/inbox")["items"][0]["read"], "the reading")
    expect(mine.page.locator("[data-unread]")).to_be_hidden()
    rival.open(invite=me.name)
    expect(mine.rows("mine")).to_contain_text(["Draw", "Invites you"])
    expect(mine.enter().rows("mine")).to_have_count(1)


def test_axe_finds_nothing_in_either_theme(window, site):
    me, rival = site.player(), site.player()
    rival.open(invite=me.name), me.challenge(rival)
    for theme, screen in ("light", LAPTOP), ("dark", SMALL | {"locale": "fr-FR"}):
        page = window(me, color_scheme=theme, **screen).page
        page.locator(".lobby-tables summary").click()
        assert Axe().run(page).response["violations"] == []
        page.goto("/inbox/")
        assert Axe().run(page).response["violations"] == []
