"""Examples in the manual, which tests run as they are printed."""

import re

from tests.support.site import ROOT


def example(page, language):
    """The first block of code in this language."""
    return re.search(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)[1]


def recipe(page, heading):
    """The commands in the row of a table that begins with this heading."""
    [row] = re.findall(rf"^\| {heading} \|.*", (ROOT / page).read_text(), re.MULTILINE)
    return re.findall(r"`([^`]+)`", row)
