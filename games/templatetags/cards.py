"""Cards in templates: `{% card "Ah" %}`, `{% hand "Ah Kh" %}` and `{% diagram rows label %}`.

A page that shows any, or draws some from a script, includes `{% card_sprite %}` once.
"""

from functools import cache

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.translation import get_language

from games.pages import faces
from games.rules.cards import PACK

register = template.Library()


@register.simple_tag
def card_sprite() -> str:
    return _sprite(get_language())


@cache
def _sprite(language: str) -> str:
    return render_to_string("cards/sprite.svg", {"faces": [faces.face(card) for card in PACK]})


@register.simple_tag
def card(code: str) -> str:
    """One card, with no text for screen readers. `back` is a card face down."""
    if code == "back":
        return format_html('<span class="card card-{}"></span>', code)
    return format_html(
        '<span class="card suit-{1}"><svg viewBox="0 0 100 128" aria-hidden="true">'
        '<use href="#face-{1}-{0}"/></svg></span>',
        *code,
    )


@register.simple_tag
def hand(codes: str, classes: str = "") -> str:
    return format_html(
        '<span class="hand {}" role="img" aria-label="{}">{}</span>',
        classes,
        ", ".join(faces.card_name(code) for code in codes.split() if code != "back"),
        format_html_join("", "{}", ((card(code),) for code in codes.split())),
    )


@register.simple_tag
def diagram(cells: str, label: str) -> str:
    """A grid from 25 words, row by row: a card, `.` for an empty cell, or a text to show.

    A word that ends in `*` is lit, and one that ends in `!` is the cell that matters.
    """
    return format_html(
        '<span class="diagram felt" role="img" aria-label="{}">{}</span>',
        label,
        format_html_join("", '<span class="{}">{}</span>', map(_cell, cells.split())),
    )


def _cell(word: str) -> tuple[str, str]:
    content = word.rstrip("*!")
    mark = {"*": "is-lit", "!": "is-key"}.get(word[-1], "")
    return mark, card(content) if content in PACK else content.strip(".")
