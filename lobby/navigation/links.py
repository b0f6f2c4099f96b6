"""The links at the top of every page."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext


class Link(NamedTuple):
    path: str
    label: str
    current: bool
    # Listed in a phone's menu, and left out of a desk's bar, which has room for six.
    minor: bool


def links(path: str) -> list[Link]:
    major = {
        "/": _("Lobby"),
        "/daily/": pgettext("navigation", "Daily deal"),
        "/tournaments/": pgettext("navigation", "Tournaments"),
        "/learn/": pgettext("navigation", "Learn"),
        "/progress/": pgettext("navigation", "Progress"),
        "/leaderboards/": _("Leaderboards"),
    }
    minor = {
        "/clubs/": pgettext("navigation", "Clubs"),
        "/practice/": _("Practice"),
        "/rules/": _("Rules"),
    }
    path = "/learn/" if path.startswith(("/puzzles/", "/strategy/")) else path
    return [
        Link(to, label, path == to or (to != "/" and path.startswith(to)), to in minor)
        for to, label in (major | minor).items()
    ]
