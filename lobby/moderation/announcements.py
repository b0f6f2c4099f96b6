"""What the moderators have to say to everyone in the lobby."""

from datetime import date
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone, translation

from lobby.models import Announcement

MOST_SHOWN = 3


def today() -> date:
    return timezone.localdate(timezone=ZoneInfo(str(settings.SITE_TIME_ZONE)))


def current() -> list[str]:
    """Newest first, in the reader's language where it was given."""
    shown = Announcement.objects.filter(until__gte=today()).order_by("-pk")[:MOST_SHOWN]
    return [each.translations.get(translation.get_language(), each.text) for each in shown]
