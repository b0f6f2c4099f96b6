"""What the sockets are told about duels. Lost news loses no game."""

from games.duels.snapshot import Snapshot
from games.models import RunState
from games.players.news import LOBBY, PLAYERS, SEATED
from games.runtime import Topic

# The duel as this process has just stored it. It holds the seed, so it stays here.
STORED = Topic[Snapshot]("stored", elsewhere=False)
# The id of a duel that another process has changed. The rest is read from the database.
CHANGED = Topic[str]("duel", about="duel", here=False)
# The id of a round whose deal is now revealed.
REVEALED = Topic[str]("revealed", about="round")
# A run of a shared round has ended: the round's id and the player's.
FINISHED = Topic[tuple[str, int]]("finished", about="round")
# A move stored by another process: the duel's id, the seat, n, the cell and the time in ms.
MOVED = Topic[tuple[str, int, int, str, int]]("move", about="duel")
# The id of a called round whose call has changed. The rest is read from the database.
CALL_CHANGED = Topic[str]("call", about="round")
# What this process's caller has seen: a round's id, and the public `called` message if the card is
# new. It holds a card, so it stays here.
CALL_HEARD = Topic[tuple[str, str]]("call heard", elsewhere=False)


def duel_changed(duel: Snapshot, inboxes: set[int]) -> None:
    """To the duel's sockets, the lobby, and the players whose inbox or own duels it touches."""
    STORED.announce(duel)
    CHANGED.announce(duel.id)
    PLAYERS.announce(*inboxes)
    SEATED.announce(*{seat.player_id for seat in duel.seats} - inboxes)
    if duel.round is None:
        LOBBY.announce(None)
    elif duel.shared and duel.seats[0].state == RunState.DONE:
        FINISHED.announce((duel.round, duel.seats[0].player_id))
