"""Static files are kept for good under their fingerprint, and some style sheets come joined."""

import pytest
from django.templatetags.static import static

from solitaire_poker.static_files import JOINED_SHEETS
from tests.support.site import ROOT

STATIC = ROOT / "static"


@pytest.mark.parametrize("sheet", JOINED_SHEETS)
def test_a_joined_sheet_holds_its_parts_in_order(client, sheet):
    parts = [(STATIC / f"css/{part}.css").read_text() for part in JOINED_SHEETS[sheet]]
    assert client.get(static(sheet)).text == "\n".join(parts)


@pytest.mark.parametrize("name", ["css/site.css", "js/table/link.js", "admin/css/base.css"])
def test_a_file_is_compressed_and_kept_for_good(client, name):
    served = client.get(static(name), headers={"Accept-Encoding": "gzip"})
    assert (served.status_code, served["Content-Encoding"]) == (200, "gzip")
    assert "immutable" in served["Cache-Control"]


def test_a_page_from_before_an_upgrade_gets_todays_file(client):
    moved = client.get("/static/0123456789/js/table/drag.js")
    assert (moved.url, moved["Cache-Control"]) == (static("js/table/drag.js"), "no-store")


@pytest.mark.parametrize("name", ["none.js", "../pyproject.toml", "%2e%2e/pyproject.toml", "css"])
def test_nothing_else_is_served(db, client, name):
    assert client.get(static("") + name).status_code == 404
