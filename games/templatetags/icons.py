"""`{% icon "name" %}`: line icons on a 24-unit square, hidden from screen readers."""

from django import template
from django.utils.html import format_html

register = template.Library()

PATHS = {
    "bell": "M6 10a6 6 0 0 1 12 0c0 5 2 7 2 7H4s2-2 2-7M10 21h4",
    "check": "m5 13 4 4L19 7",
    "clock": "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18m0 4v5l3 2",
    "close": "m6 6 12 12M18 6 6 18",
    "computer": "M5 8h14v11H5zM12 8V4M9 12v2m6-2v2M2 12v3m20-3v3",
    "download": "M12 4v11m-5-4 5 5 5-5M5 20h14",
    "eye": "M2 12q10-14 20 0-10 14-20 0m10-2a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
    "first": "M6 5v14M18 6l-7 6 7 6",
    "flag": "M5 21V4h13l-3 4.5 3 4.5H5",
    "help": "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20M9 9.5c0-3.5 6-3.5 6 0 0 2-3 2-3 4m0 3.5v0",
    "hint": "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zm1 4h4",
    "last": "M18 5v14M6 6l7 6-7 6",
    "link": "m9 15 6-6M11 6l1-1a5 5 0 0 1 7 7l-1 1M13 18l-1 1a5 5 0 0 1-7-7l1-1",
    "list": "M4 6h9M4 12h9M4 18h9m5-12h2m-2 6h2m-2 6h2",
    "menu": "M4 6h16M4 12h16M4 18h16",
    "muted": "M3 9v6h4l5 4V5L7 9zm13 0 6 6m0-6-6 6",
    "next": "m9 6 7 6-7 6",
    "pause": "M8 5v14M16 5v14",
    "person": "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4 21c1-7 15-7 16 0",
    "play": "M7 4v16l13-8z",
    "plus": "M12 5v14M5 12h14",
    "previous": "m15 6-7 6 7 6",
    "settings": "M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6",
    "share": "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
    "sound": "M3 9v6h4l5 4V5L7 9zm13 0q2 3 0 6m3-9q5 6 0 12",
    "speech": "M4 5h16v11h-9l-4 4v-4H4z",
    "star": "m12 3 2.7 5.8 6.3.8-4.6 4.4 1.2 6.3L12 17.2l-5.6 3.1L7.6 14 3 9.6l6.3-.8z",
    "undo": "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
}


@register.simple_tag
def icon(name: str) -> str:
    return format_html(
        '<svg class="icon icon-{}" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>',
        name,
        PATHS[name],
    )
