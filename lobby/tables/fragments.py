"""The rows of the lobby's live lists, for the page and for the socket."""

from typing import Any

from django.template.loader import render_to_string

from games.models import Player
from lobby.profiles import people
from lobby.tables import lists

MINE = 20


def shared_lists() -> dict[str, Any]:
    """The same for everyone, so read as a visitor."""
    return {
        "tables": lists.open_tables(),
        "playing": lists.being_played(),
        "results": lists.results(),
        "here": people.here(lists.SHORT),
    }


def own_lists(player: Player | None) -> dict[str, Any]:
    sides = lists.unfinished(player, MINE + 1) if player else []
    return {"mine": {"sides": sides[:MINE], "more": len(sides) > MINE}}


def for_pushing(contents: dict[str, Any]) -> dict[str, str]:
    """Each list's rows in the active language, with a blank for what depends on the viewer."""
    return {
        name: render_to_string(f"tables/rows/{name}.html", {name: content, "pushed": True})
        for name, content in contents.items()
    }
