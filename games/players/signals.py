"""A player saved by any means, the shell included, is shown anew and checked anew."""

from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from games.models import Player
from games.players import news


@receiver(post_save, sender=Player)
def tell_sockets(
    instance: Player, created: bool, update_fields: frozenset[str] | None, **__: Any
) -> None:
    if created:
        return
    if update_fields is None or update_fields & {"is_active", "password"}:
        news.ACCESS.announce(instance.pk)
    if update_fields is None or update_fields & {"name", "kind", "is_active"}:
        news.player_renamed(instance.pk)
