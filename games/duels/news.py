"""What the sockets are told about duels. Lost news loses no game."""

from games.duels.snapshot import Snapshot
from games.players.news import LOBBY, PLAYERS, SEATED
from games.realtime.topics import Topic

# The duel as this process has just stored it. It holds the seed, so it stays here.
STORED = Topic[Snapshot]("stored")
# The id of a duel that another process has changed. The rest is read from the database.
CHANGED = Topic[str]("duel")
# The id of a round whose deal is now revealed.
REVEALED = Topic[str]("revealed")
# A move stored by another process: the duel's id, the seat, n, the cell and the time in ms.
MOVED = Topic[tuple[str, int, int, str, int]]("move")


def duel_changed(duel: Snapshot, inboxes: set[int]) -> None:
    """To the duel's sockets, the lobby, and the players whose inbox or own duels it touches."""
    STORED.announce(duel, elsewhere=False)
    CHANGED.announce(duel.id, here=False)
    if inboxes:
        PLAYERS.announce(sorted(inboxes))
    if others := {seat.player_id for seat in duel.seats} - inboxes:
        SEATED.announce(sorted(others))
    if duel.round is None:
        LOBBY.announce(None)
