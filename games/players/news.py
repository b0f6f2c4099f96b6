"""What the sockets are told about players. Lost news loses no game."""

from games.runtime import Topic

# Something in this player's inbox has changed.
PLAYERS = Topic[int]("inbox", about="player")
# A duel in which this player sits has changed, and has left their inbox as it was.
SEATED = Topic[int]("seat", about="player")
# The lists that everyone sees in the lobby may read differently.
LOBBY = Topic[None]("lobby", merged_for=0.5)
# This player's name, kind or ban has changed. Any list may show them, so every process hears.
RENAMED = Topic[int]("renamed")
# This player's sockets must prove again who they are, and those that cannot are closed.
ACCESS = Topic[int]("access", about="player")


def player_renamed(player_id: int) -> None:
    RENAMED.announce(player_id)
    LOBBY.announce(None)
