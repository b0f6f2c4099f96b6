"""How a feature takes part in a player's download, their deletion, and a guest's signing in."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.dispatch import Signal

from games.models import Player

# By key in the download. A feature adds its own in its `AppConfig.ready`.
exporters: dict[str, Callable[[Player], object]] = {}

# Each is sent with `player`, in the transaction that closes the account.
deleted = Signal()
banned = Signal()
# Sent with `player`, who has gained or lost the right to a rank in some other way.
reranked = Signal()

Bringer = Callable[[Player, Player], None]
bringers: dict[Bringer, tuple[str, ...]] = {}


def brings(*links: str) -> Callable[[Bringer], Bringer]:
    """Have a function called with a guest and the account that they sign in to.

    It answers for these foreign keys to a player, such as `clubs.Membership.player`. It runs in
    the one transaction, once the duels have moved. What it leaves to the guest becomes anonymous.
    """

    def register(bringer: Bringer) -> Bringer:
        bringers[bringer] = links
        return bringer

    return register


def move(rows: QuerySet[Any], guest: Player, account: Player, one_per: str | None = None) -> None:
    """Give the account the guest's rows. Where it has its own, the guest's is deleted."""
    theirs, own = rows.filter(player=guest), rows.filter(player=account)
    if one_per:
        theirs.filter(**{f"{one_per}__in": own.values(one_per)}).delete()
    elif own.exists():
        theirs.delete()
    theirs.update(player=account)
