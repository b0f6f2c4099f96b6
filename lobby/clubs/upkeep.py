"""What happens by itself: plans open their tournaments, seasons close, heirs take over.

Each pass compares what should exist with what does, so one that is missed or repeated is harmless.
"""

import logging
from datetime import timedelta
from functools import cache

from django.utils import timezone

from games.core.refusals import Refusal
from games.core.storage import OUTAGE
from lobby.clubs import ladder, planning, succession
from lobby.clubs.changes import changing
from lobby.clubs.models import Plan, Season
from lobby.tournaments.models import OWN_TIME, State, Tournament

logger = logging.getLogger(__name__)

EVERY_SECONDS = 120
# An evening that the site was down for is still played if it is back this soon.
LATEST_START = timedelta(hours=1)


def keep_up() -> None:
    _at_start()
    reconcile()


@cache
def _at_start() -> None:
    call_off_missed()


def reconcile() -> None:
    for slug in sorted(_clubs_with_work()):
        try:
            with changing(slug) as club:
                succession.keep_an_organiser(club)
                for plan in club.plans.all():
                    planning.open_next(plan)
        except OUTAGE:
            raise
        except Refusal:
            continue  # It has just been closed.
        except Exception:
            logger.exception("Club %s could not be brought up to date", slug)


def call_off_missed() -> None:
    """Friday's evening must not start by itself on Saturday morning, when the site is back."""
    planned = Tournament.objects.filter(state=State.UPCOMING, held=False, plan__isnull=False)
    now = timezone.now()
    missed = planned.filter(starts_at__lt=now - LATEST_START)
    # A week in own time is only shorter for it.
    still_open = [
        one.id
        for one in missed.filter(pace=OWN_TIME)
        if one.starts_at and now < one.starts_at + timedelta(minutes=one.open_minutes)
    ]
    planning.call_off(missed.exclude(pk__in=still_open))


def _clubs_with_work() -> set[str]:
    """Found without a lock, so that a pass with nothing to do writes nothing."""
    plans = Plan.objects.select_related("club")
    ending = Season.objects.filter(closed=False, last_day__lte=timezone.now().date())
    return {
        *(plan.club.slug for plan in plans if planning.date_to_open(plan)),
        *(season.club.slug for season in ending.select_related("club") if ladder.is_past(season)),
        *succession.waiting_for_heir().values_list("slug", flat=True),
    }
