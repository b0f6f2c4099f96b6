"""The links at the top of every page."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Link(NamedTuple):
    path: str
    label: "StrOrPromise"
    # Listed in a phone's menu, and left out of a desk's bar, which has room for six.
    minor: bool = False


LINKS = (
    Link("/", _("Lobby")),
    Link("/daily/", pgettext_lazy("navigation", "Daily deal")),
    Link("/tournaments/", pgettext_lazy("navigation", "Tournaments")),
    Link("/clubs/", pgettext_lazy("navigation", "Clubs")),
    Link("/learn/", pgettext_lazy("navigation", "Learn")),
    Link("/leaderboards/", _("Leaderboards")),
    Link("/progress/", pgettext_lazy("navigation", "Progress"), minor=True),
    Link("/practice/", _("Practice"), minor=True),
    Link("/rules/", _("Rules"), minor=True),
)


def section_of(path: str) -> str:
    """The path of the link that is marked as current on this page, if any."""
    if path.startswith(("/puzzles/", "/strategy/")):
        return "/learn/"
    inside = (to for to, *__ in LINKS if path == to or (to != "/" and path.startswith(to)))
    return next(inside, "")
