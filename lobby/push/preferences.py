"""Reading and changing what a player wants to be told."""

from collections.abc import Collection
from functools import cache
from zoneinfo import available_timezones

from games.core.storage import writing
from games.models import Player
from lobby.push import reminders
from lobby.push.kinds import USUAL_CHOICES, Choice
from lobby.push.models import Preferences

_zones = cache(available_timezones)


def wanted_by(player: Player) -> list[str]:
    found = Preferences.objects.filter(player=player).first()
    return found.wanted if found else USUAL_CHOICES


def save(player: Player, *, wanted: Collection[str] | None = None, time_zone: str = "") -> None:
    """What is not given stays as it was, and so does the zone if this one is unknown."""
    fields: dict[str, object] = {}
    if wanted is not None:
        fields["wanted"] = [choice for choice in Choice.values if choice in wanted]
    if time_zone and time_zone in _zones():
        fields["time_zone"] = time_zone
    with writing():
        preferences, __ = Preferences.objects.update_or_create(
            player=player, defaults=fields, create_defaults={"wanted": USUAL_CHOICES} | fields
        )
        reminders.plan(preferences)


def mark_seen(player: Player, notice_id: int) -> None:
    if player.notices.filter(pk=notice_id).exists():
        behind = Preferences.objects.filter(player=player, seen_up_to__lt=notice_id)
        with writing():
            behind.update(seen_up_to=notice_id)
