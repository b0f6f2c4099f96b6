"""Finding the club of a new tournament, with no import of the app that builds on this one."""

from typing import Any

from django.apps import apps


def look_up(slug: str) -> Any:
    """A `lobby.clubs.models.Club`, or None."""
    clubs = apps.get_model("clubs", "Club").objects
    return clubs.filter(slug=slug).first() if slug and slug.isprintable() else None
