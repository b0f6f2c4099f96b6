"""The daily deal on a phone that sleeps."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.daily.test_first_evening import PHONE, let_the_night_pass
from tests.support.cluster import sql
from tests.support.duels import SEED


def test_pages_that_wake_show_the_standings_and_the_day_as_they_are(new_site, new_page):
    def sleep(**time):
        nonlocal now
        now += timedelta(**time)
        page.clock.set_system_time(now)

    site, now = new_site(), datetime.now(UTC)
    me, rival = site.player("Hélène"), site.player("Marcel")
    site.visitor().get("/daily")
    sql(site, "UPDATE games_round SET seed = %s", SEED)
    me.play(me.post("/daily/enter")["id"], ["a1"])
    page = new_page(site, me, **PHONE)
    page.clock.install(time=now)
    page.goto("/daily/")
    expect(page.locator(".daily-chart circle")).to_have_count(5, timeout=120_000)
    rival.play(rival.post("/daily/enter")["id"])
    sleep(minutes=10)
    expect(page.locator("[data-rank]")).to_have_text("2nd of 2")
    expect(page.locator("[data-standing]")).to_contain_text(["Marcel", "Hélène"])

    page.goto("/")
    expect(card := page.locator("[data-daily]")).to_contain_text("2nd of 2")
    let_the_night_pass(site)
    # The first request fails, as when the phone wakes before its network.
    page.route("**/daily/card/", lambda route: route.abort(), times=1)
    with page.expect_event("requestfailed"):
        sleep(hours=9)
    sleep(minutes=1)
    expect(card).to_contain_text("You played yesterday")
