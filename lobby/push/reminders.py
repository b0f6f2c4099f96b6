"""The daily deal's reminder. Each day's job queues the next, for as long as it is wanted."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone

from games import runtime
from games.core.storage import writing
from games.models import Job
from lobby.daily import days
from lobby.push.dispatch import DISPATCH
from lobby.push.kinds import Choice
from lobby.push.mail import digests
from lobby.push.models import Preferences
from lobby.push.web import delivery

HOUR = 12
# One that is this late, because the site was down, is left out.
LATEST_HOUR = 18
# So that not everyone is called to the site in the same second.
SPREAD_SECONDS = 300


def plan(preferences: Preferences) -> None:
    if Choice.DAILY not in preferences.wanted:
        return
    now = _local_time(preferences)
    date = now.date() + timedelta(days=now.hour >= HOUR)
    noon = datetime.combine(date, time(HOUR), now.tzinfo)
    at = noon + timedelta(seconds=preferences.player_id % SPREAD_SECONDS)
    details = {"player": preferences.player_id}
    runtime.enqueue(remind, f"{preferences.player_id}:{at.timestamp():.0f}", details, at=at)


@runtime.task("remind_of_daily", DISPATCH, attempts=None)
def remind(job: Job) -> None:
    row = Preferences.objects.filter(pk=job.details["player"])
    if (preferences := row.first()) is None or Choice.DAILY not in preferences.wanted:
        return
    plan(preferences)
    if not HOUR <= _local_time(preferences).hour < LATEST_HOUR:
        return
    date = days.today().date
    with writing():
        if row.exclude(reminded_of=date).update(reminded_of=date):
            about = {"day": str(date), "since": timezone.now().isoformat()}
            delivery.add(preferences.player_id, str(date), about)
            digests.add(preferences.player_id, str(date))


def _local_time(preferences: Preferences) -> datetime:
    zone = ZoneInfo(preferences.time_zone) if preferences.time_zone else settings.SITE_TIME_ZONE
    return timezone.now().astimezone(zone)
