"""The manual's examples run, and its links lead somewhere."""

import doctest
import re

from solitaire_poker.environment import values
from tests.support.manual import example
from tests.support.site import ROOT

PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]


def test_the_python_example_holds():
    examples = doctest.DocTestParser().get_doctest(example("docs/api.md", "pycon"), {}, "", "", 0)
    results = doctest.DocTestRunner().run(examples)
    assert (results.failed, results.attempted > 0) == (0, True)


def test_links_and_named_files_exist():
    for page in PAGES:
        text = page.read_text()
        links = [page.parent / to for to in re.findall(r'(?:\]\(|src=")(?!http)([^)#"]+)', text)]
        files = [ROOT / name for name in re.findall(r"`(\w+/[\w/]+\.(?:py|js))`", text)]
        assert [path for path in links + files if not path.exists()] == [], page.name


def test_links_to_sections_exist():
    def sections(page):
        titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
        return [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]

    for page in PAGES:
        for to, section in re.findall(r"\]\((?!http)([^)#]*)#([^)]+)\)", page.read_text()):
            assert section in sections(page.parent / to if to else page), page.name


def test_every_setting_is_listed():
    manual = (ROOT / "docs/hosting.md").read_text()
    assert len(values._asked_for) > 15
    assert [name for name in values._asked_for if f"`{name}`" not in manual] == []
