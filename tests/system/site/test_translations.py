import gettext
import io
import re

import pytest

from tools import messages


def strings(mo):
    return {key: text for key, text in gettext.GNUTranslations(mo)._catalog.items() if key}


@pytest.mark.parametrize("folder", messages.CATALOGS)
def test_every_string_is_in_french_and_compiled(folder):
    catalog = messages.updated(folder)
    assert list(messages.faults(catalog)) == [], "translate these, then run `make messages`"
    with messages.po_file(folder).with_suffix(".mo").open("rb") as shipped:
        assert strings(shipped) == strings(io.BytesIO(messages.compiled(catalog)))


def test_no_text_has_two_translations():
    assert {key: texts for key, texts in messages.translations().items() if len(texts) > 1} == {}


def test_templates_have_no_inline_script_or_style():
    inline = re.compile(r"<script(?![^>]*(\ssrc=|application/json))|<style|\sstyle=|\son[a-z]+=")
    templates = list((messages.ROOT / "templates").rglob("*.html"))
    assert templates
    # The offline page can fetch nothing, and its own policy allows its style and script by hash.
    assert [file.name for file in templates if inline.search(file.read_text())] == ["offline.html"]
