from games.live.sockets import Socket


class LobbySocket(Socket):
    """The socket at /ws/lobby/."""


def connect() -> None:
    """Listen to the hub."""
