"""What the moderators have to say to everyone in the lobby."""

from datetime import date
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone, translation

from games.players.news import LOBBY
from lobby.models import Announcement

MOST_SHOWN = 3


def today() -> date:
    return timezone.localdate(timezone=ZoneInfo(str(settings.SITE_TIME_ZONE)))


def current() -> list[Announcement]:
    return list(Announcement.objects.filter(until__gte=today()).order_by("-pk")[:MOST_SHOWN])


def in_my_language(announcement: Announcement) -> str:
    return str(announcement.translations.get(translation.get_language(), announcement.text))


def changed(**signal: object) -> None:
    LOBBY.announce(None)
