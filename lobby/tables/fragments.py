"""The rows of the lobby's live lists, for the page and for the socket."""

import re
from typing import Any

from django.template.loader import render_to_string

from lobby.moderation import announcements
from lobby.profiles import people
from lobby.tables import lists
from lobby.tournaments import listing

_INDENT = re.compile(r"\n[ \n]*")


def shared_lists() -> dict[str, Any]:
    """The same for everyone, so read as a visitor."""
    return {
        "announcements": announcements.current(),
        "tables": lists.one_table_an_opener(),
        "tournaments": listing.unfinished(None, listing.IN_LOBBY),
        "playing": lists.being_played(),
        "results": lists.results(),
        "here": people.here(lists.SHORT),
    }


def for_pushing(contents: dict[str, Any]) -> dict[str, str]:
    """Each list's rows in the active language, with a blank for what depends on the viewer."""
    return {name: rows(name, content) for name, content in contents.items()}


def rows(name: str, content: object, **more: object) -> str:
    html = render_to_string(f"tables/rows/{name}.html", {name: content, **more})
    return _INDENT.sub("\n", html)
