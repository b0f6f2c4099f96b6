"""Keeping the fixed parts of a template changes no page, and keeps nothing of a reader."""

import pytest
from django.conf import settings
from django.template import Context, Engine
from django.template.backends.django import get_installed_libraries
from django.utils import translation

from games.templatetags import icons

# Each reads `who`, and so must never be kept.
PERSONAL = [
    "{{ who }}",
    "{% translate who %}",
    '{% translate "Start"|add:who %}',
    '{% translate "Start" as word %}{{ word }}{{ who }}',
    "{% blocktranslate %}Hello {{ who }}{% endblocktranslate %}",
    "{% blocktranslate with name=who %}Hello {{ name }}{% endblocktranslate %}",
    "{% blocktranslate count n=who|length %}one{% plural %}{{ n }}{% endblocktranslate %}",
    "{% static who %}",
    "{% url 'profile' who %}",
    "{% url 'table' duel_id=who %}",
    "{% url 'lobby' as home %}{{ home }}{{ who }}",
    "{% icon who %}",
    '{% hand "Ah" classes=who %}',
    '{% if who == "bell" %}{% icon "eye" %}{% else %}{% icon "flag" %}{% endif %}',
    '{% for letter in who %}{% translate "Start" %}{{ letter }}{% endfor %}',
]


def engine(source, *, keeping):
    loaders = [("django.template.loaders.locmem.Loader", {"page": source})]
    if keeping:
        loaders = settings.TEMPLATES[0]["OPTIONS"]["loaders"][0][0], loaders
    return Engine(loaders=[loaders] if keeping else loaders, libraries=get_installed_libraries())


@pytest.mark.parametrize("tag", PERSONAL)
def test_each_reader_gets_what_django_alone_would_give(tag):
    source = '{% load cards i18n icons static %}{% translate "Start" %}' + tag + "{% icon 'eye' %}"
    ours, stock, pages = engine(source, keeping=True), engine(source, keeping=False), set()
    for language in ("en", "fr", "en"):
        for who in ("bell", "clock"):
            with translation.override(language):
                page = ours.render_to_string("page", {"who": who})
                assert page == stock.render_to_string("page", {"who": who})
            pages.add(page)
    assert len(pages) == 4


def test_a_fixed_tag_runs_once_a_language_even_in_a_branch(monkeypatch):
    source = "{% load icons %}{% if a %}{% for b in a %}{% icon 'eye' %}{% endfor %}{% endif %}"
    page, drawn = engine(source, keeping=True).get_template("page"), []
    monkeypatch.setattr(icons, "format_html", lambda *parts: drawn.append(parts) or "eye")
    for language in ("en", "fr", "en", "fr"):
        with translation.override(language):
            assert page.render(Context({"a": "123"})) == "eye" * 3
    assert len(drawn) == 2
