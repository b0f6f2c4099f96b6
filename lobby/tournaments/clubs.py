"""What a tournament needs to know of clubs, which build on this app and register here."""

from typing import Protocol

from games.models import Player


class Directory(Protocol):
    def name_of(self, slug: str) -> str | None:
        """None if there is no such club."""

    def is_member(self, slug: str, player: Player) -> bool: ...

    def is_organiser(self, slug: str, player: Player) -> bool: ...


class _NoClubs:
    def name_of(self, slug: str) -> str | None:
        return None

    def is_member(self, slug: str, player: Player) -> bool:
        return False

    def is_organiser(self, slug: str, player: Player) -> bool:
        return False


directory: Directory = _NoClubs()


def register(clubs: Directory) -> None:
    global directory
    directory = clubs
