"""A lone guest's first evening and next morning, on a phone, in French."""

import re
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from games import rules
from tests.browser.table.table import Table
from tests.support.bots import TOP_ROW
from tests.support.browsers import expect_accessible
from tests.support.cluster import sql
from tests.support.duels import SEED

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "reduced_motion": "reduce"}


def let_the_night_pass(site):
    yesterday = date.fromisoformat(site.visitor().get("/daily")["date"]) - timedelta(days=1)
    sql(site, f"UPDATE games_round SET closes_at = '{yesterday} 23:00:00'")
    sql(site, f"UPDATE daily_day SET date = '{yesterday}'")
    return yesterday


@pytest.mark.journey
def test_a_lone_guest_has_an_evening_and_a_reason_to_return(new_site, new_page):
    site = new_site()
    page = new_page(site, locale="fr-FR", permissions=["clipboard-read"], **PHONE)
    table = Table(page)
    table.remember({"introSeen": True})

    def play(cells):
        table.button("Commencer").tap()
        table.play(cells, how=table.type)
        table.button("Terminer ma manche").tap()
        page.get_by_role("dialog").get_by_role("button", name="Terminer ma manche").tap()
        expect(page.locator(".rung-score")).to_have_text(
            [re.compile(r"^\d+$")] * 6, timeout=120_000
        )

    page.goto("/")
    table.button("Jouer tout de suite").tap()
    play(TOP_ROW[:5])
    expect(page.locator("[data-sentence]")).to_contain_text("Koala")
    first = page.url
    table.button("Rejouer").tap()
    expect(table.button("Commencer")).to_be_visible()
    assert page.url != first

    page.goto("/")
    sql(site, "UPDATE games_round SET seed = %s", SEED)
    page.locator("[data-enter-daily]").dblclick()
    play(TOP_ROW[:20])
    score = rules.score(rules.deal(SEED), TOP_ROW[:20])
    expect(page.locator("[data-rank]")).to_have_text("1er sur 1")
    expect(page.locator("[data-streak]")).to_have_text("1 jour")
    expect(page.locator(".daily-chart circle")).to_have_count(5)
    expect(page.locator("[data-next-deal]")).to_contain_text("Prochaine donne dans")
    table.button("Partager").tap()
    expect(page.locator(".toast")).to_have_text("Copié")
    shared = page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(
        rf"Solitaire Poker · .* · {score} points [▁-█]{{4}} {site.url}/daily/", shared
    )
    assert SEED not in page.content()
    expect_accessible(page)

    rival = site.player("Marcel")
    rival.play(rival.post("/daily/enter")["id"])
    yesterday = let_the_night_pass(site)
    page.goto("/")
    expect(page.locator("[data-daily]")).to_contain_text("Vous avez joué hier")
    page.locator("#daily-title").tap()
    expect(page.locator("[data-yesterday]")).to_contain_text(f"2e sur 2, avec {score}")
    expect_accessible(page)
    page.goto(f"/daily/{yesterday}/")
    expect(page.locator("[data-standing]")).to_contain_text(["Marcel", "guest-"])
    table.button("En comparer deux").tap()
    expect(page.locator("[data-board]:visible")).to_have_count(2)
    page.goto(f"/daily/{yesterday}/")
    page.get_by_role("link", name="La jouer à l’entraînement").tap()
    expect(page).to_have_url(re.compile(f"/practice/.*{SEED}"))

    page.goto("/progress/")
    expect(page.locator("main")).to_contain_text(str(score))
    assert page.request.get("/api/v1/me/progress").json()["runs"] == 2


def test_the_navigation_fits_every_width_in_french(site, new_page):
    page = new_page(site, site.player("W" * 16 + "Menu"), locale="fr-FR")
    page.goto("/daily/")
    for width in (320, 390, 960, 1088, 1152, 1280):
        page.set_viewport_size({"width": width, "height": 640})
        assert page.evaluate("document.documentElement.scrollWidth") == width
        if width > 390:
            assert page.locator(".brand span").evaluate(
                "name => name.scrollWidth <= name.clientWidth"
            )
