"""Telling the sockets, once a change is committed. Lost news loses no game."""

from collections.abc import Iterable

from django.db import transaction

from games.live.hub import hub
from games.snapshot import Snapshot


def duel_changed(duel: Snapshot, concerned: Iterable[int]) -> None:
    """To the duel's sockets, the lobby, and the players whose inbox or own duels it touches."""
    players = sorted(concerned)

    def tell() -> None:
        # Other processes get the id alone, and read the rest from the database.
        hub.post("duel", duel.id, here=duel)
        hub.post("players", players)
        hub.post("lobby")

    transaction.on_commit(tell)


def players_changed(*player_ids: int) -> None:
    """Something in these players' inbox or own duels has changed."""
    transaction.on_commit(lambda: hub.post("players", player_ids))


def lobby_changed() -> None:
    transaction.on_commit(lambda: hub.post("lobby"))


def player_renamed(player_id: int) -> None:
    """This player's name or kind has changed, so tables and the lobby must show it anew."""
    transaction.on_commit(lambda: hub.post("renamed", player_id))
    lobby_changed()


def access_changed(player_id: int) -> None:
    """Make this player's sockets prove again who they are, and close those that cannot."""
    transaction.on_commit(lambda: hub.post("access", player_id))


def house_has_work() -> None:
    transaction.on_commit(lambda: hub.post("house"))
