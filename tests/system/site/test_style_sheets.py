"""A style sheet is served with those that it imports."""

import pytest
from django.templatetags.static import static

from solitaire_poker import static_files
from tests.support.site import ROOT

STATIC = ROOT / "static"


@pytest.mark.parametrize(
    ("sheet", "parts"),
    [
        ("site", ["tokens", "base", "controls", "components", "frame", "cards"]),
        ("playing", ["board", "stage", "table"]),
    ],
)
def test_a_sheet_holds_its_imports_in_order_and_each_keeps_its_address(client, sheet, parts):
    served = [client.get(static(f"css/{part}.css")).text for part in parts]
    assert served == [(STATIC / f"css/{part}.css").read_text() for part in parts]
    assert "\n".join(served) in client.get(static(f"css/{sheet}.css")).text


def test_no_import_is_left_to_the_browser(client):
    """After another import's rules, it would be ignored."""
    for file in STATIC.rglob("*.css"):
        assert "@import" not in client.get(static(file.relative_to(STATIC).as_posix())).text, file


def test_an_edit_to_an_imported_sheet_shows_at_once_in_development(client, settings, tmp_path):
    settings.DEBUG, settings.STATICFILES_DIRS = True, [tmp_path]
    (tmp_path / "whole.css").write_text('@import "part.css";')
    try:
        for rule in ("a { color: red; }", "a { color: blue; }"):
            (tmp_path / "part.css").write_text(rule)
            assert client.get(static("whole.css")).text == rule
    finally:
        static_files._files.cache_clear()
