"""Which day it is on this site, and each day's round."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from django.conf import settings
from django.db import IntegrityError
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from games.core.refusals import Refusal
from games.core.storage import writing
from games.duels.snapshot import Snapshot
from games.models import Player, Round
from games.rounds import entries, revealing
from lobby.daily.models import Day

ONE_DAY = timedelta(days=1)


def today() -> Day:
    now = timezone.now()
    day = _opened(now.astimezone(settings.SITE_TIME_ZONE).date())
    # After a change of the site's zone, this date may have closed already.
    while closing_time(day) <= now:
        day = _opened(day.date + ONE_DAY)
    return day


def find(text: str) -> Day:
    """Any day from the site's first to today, even one on which the site was down."""
    wanted = None
    if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        with suppress(ValueError):
            wanted = date.fromisoformat(text)
    last = today().date
    if wanted is None or not first_date() <= wanted <= last:
        raise Refusal("not_found", _("There is no daily deal for that date."))
    day = _opened(wanted)
    if wanted < last and day.round.revealed_at is None:
        revealing.reveal_due()
        day.round.refresh_from_db()
    return day


def first_date() -> date:
    return Day.objects.earliest("date").date


def closing_time(day: Day) -> datetime:
    assert day.round.closes_at
    return day.round.closes_at


def enter(player: Player) -> Snapshot:
    try:
        return entries.enter(today().round_id, player)
    except Refusal as refusal:
        if refusal.code != "duel_over":
            raise
    # Midnight came between reading the day and entering it.
    return entries.enter(today().round_id, player)


def _opened(when: date) -> Day:
    stored = Day.objects.select_related("round").filter(date=when)
    if found := stored.first():
        return found
    midnight = datetime.combine(when + ONE_DAY, time(), settings.SITE_TIME_ZONE).astimezone(UTC)
    # If another process opens the day first, its round stands and ours is rolled back.
    with suppress(IntegrityError), writing():
        round_ = Round.objects.create(seconds=settings.RUN_SECONDS, closes_at=midnight)
        Day.objects.create(date=when, round=round_)
    return stored.get()
