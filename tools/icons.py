"""Draws the app's icons from the favicon: `python -m tools.icons`."""

import re
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browsers import launch

IMAGES = Path(__file__).parents[1] / "static" / "img"


def drawings() -> dict[str, tuple[int, str]]:
    """By name, each icon's size and its SVG."""
    whole = (IMAGES / "favicon.svg").read_text()
    felt, back, front, heart = re.findall(r"<(?:rect|path)[^>]*>", whole)
    square = '<rect x="-4" y="-4" width="40" height="40"' + felt[felt.index(" fill") :]
    # A launcher may cut away all but a circle of four fifths of the width.
    maskable = whole.replace(felt, square).replace('"0 0 32 32"', '"-3 -3 38 38"')
    # Android's status bar shows only a silhouette.
    badge = whole.replace(felt, "").replace(back, "").replace(front, "")
    badge = badge.replace('"0 0 32 32"', '"12.5 10.5 12 12"')
    badge = badge.replace(heart, re.sub(r'fill="[^"]*"', 'fill="#fff"', heart))
    return {
        "192": (192, whole),
        "512": (512, whole),
        "maskable": (512, maskable),
        "badge": (96, badge),
    }


def main() -> None:
    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        for name, (size, svg) in drawings().items():
            page.set_viewport_size({"width": size, "height": size})
            page.set_content(f"<style>body {{ margin: 0 }} svg {{ display: block }}</style>{svg}")
            page.screenshot(path=IMAGES / "app" / f"{name}.png", omit_background=True)


if __name__ == "__main__":
    main()
