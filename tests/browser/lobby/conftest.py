import re

import pytest
from playwright.sync_api import expect

from tests.browser.table.table import Table

DESK = {"viewport": {"width": 1000, "height": 760}, "reduced_motion": "reduce"}


class Window(Table):
    """A browser that goes between the lobby and tables."""

    def enter(self):
        self.page.goto("/")
        self.page.wait_for_selector("body[data-live]")
        return self

    def rows(self, name, text=""):
        return self.page.locator(f'[data-list="{name}"] .row:not([inert])', has_text=text)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def field(self, label):
        """One of New game's, which are one press away."""
        if not self.page.get_by_label(label).is_visible():
            self.page.locator(".lobby-tables summary").click()
        return self.page.get_by_label(label)

    def press(self, row, name):
        row.locator(".row-action").get_by_text(name, exact=True).click()

    @property
    def duel_id(self):
        expect(self.page).to_have_url(re.compile(r"/duels/\w{8}/$"))
        return self.page.url.split("/")[-2]


@pytest.fixture
def window(new_page, site):
    """Opens the lobby in a browser of its own: `window(player)`. `on` is another server."""

    def window(player=None, *, on=site, intro=False, **options):
        opened = Window(new_page(on, player, **DESK | options))
        opened.remember({"introSeen": not intro})
        return opened.enter()

    return window
