"""What the sockets are told about players. Lost news loses no game."""

from games.realtime.topics import Topic

# Something in these players' inbox has changed.
PLAYERS = Topic[list[int]]("players")
# A duel in which these players sit has changed, and has left their inbox as it was.
SEATED = Topic[list[int]]("seated")
# The lists that everyone sees in the lobby may read differently.
LOBBY = Topic[None]("lobby")
# This player's name or kind has changed.
RENAMED = Topic[int]("renamed")
# This player's sockets must prove again who they are, and those that cannot are closed.
ACCESS = Topic[int]("access")


def player_renamed(player_id: int) -> None:
    RENAMED.announce(player_id)
    LOBBY.announce(None)
