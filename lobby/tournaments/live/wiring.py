from typing import Any

socket_routes: list[Any] = []


def connect() -> None:
    """Listen to news, and start the chores."""
