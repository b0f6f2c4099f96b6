"""Who plays: accounts and guests, tokens, presence, and what they are told."""

from games.players.registry import (
    by_token,
    check_new_password,
    digest,
    find,
    house,
    house_name,
    lock,
    lock_all,
    new_guest,
    new_token,
    sign_up,
)

__all__ = [
    "by_token",
    "check_new_password",
    "digest",
    "find",
    "house",
    "house_name",
    "lock",
    "lock_all",
    "new_guest",
    "new_token",
    "sign_up",
]
