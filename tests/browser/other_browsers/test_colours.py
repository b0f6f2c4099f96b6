"""Both themes work without light-dark(), which needs Safari 17.5 or Chrome 123."""

import re

from tests.support.site import ROOT

LIGHT, DARK = "rgb(246, 240, 227)", "rgb(20, 24, 22)"


def test_no_style_needs_light_dark():
    needs = re.compile(r"light-dark\([^)]")
    assert [f.name for f in (ROOT / "static").rglob("*.css") if needs.search(f.read_text())] == []


def test_the_players_choice_of_theme_wins_over_the_devices(site, new_page):
    page = new_page(site)
    page.goto("/rules/")
    paper = """(theme) => {
        document.documentElement.dataset.theme = theme;
        return getComputedStyle(document.body).backgroundColor;
    }"""
    for device, usual in (("light", LIGHT), ("dark", DARK)):
        page.emulate_media(color_scheme=device)
        found = [page.evaluate(paper, theme) for theme in ("", "light", "dark")]
        assert found == [usual, LIGHT, DARK]
