"""How a feature takes part in a player's data download, and in the deletion of their account."""

from collections.abc import Callable

from django.dispatch import Signal

from games.models import Player

# By key in the download. A feature adds its own in its `AppConfig.ready`.
exporters: dict[str, Callable[[Player], object]] = {}

# Each is sent with `player`, in the transaction that closes the account.
deleted = Signal()
banned = Signal()
