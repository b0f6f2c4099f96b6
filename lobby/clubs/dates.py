"""The dates to come of a weekly plan."""

from datetime import date, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils import timezone

from lobby.clubs.models import Plan, moment_of
from lobby.tournaments.models import State, Tournament

# How far ahead dates can be skipped, and are in the calendar.
WEEKS_AHEAD = 26


class Date(NamedTuple):
    day: date
    starts_at: datetime
    # By an organiser, here or by cancelling its tournament.
    skipped: bool
    tournament: Tournament | None

    @property
    def started_early(self) -> bool:
        return self.tournament is not None and self.tournament.state in (State.PLAYING, State.OVER)

    @property
    def is_free(self) -> bool:
        return not (self.skipped or self.tournament)


def coming(plan: Plan, count: int = WEEKS_AHEAD) -> list[Date]:
    now = timezone.now()
    today = now.astimezone(ZoneInfo(plan.zone)).date()
    first = today + timedelta(days=(plan.weekday - today.weekday()) % 7)
    if moment_of(first, plan.time, plan.zone) <= now:
        first += timedelta(weeks=1)
    days = [first + timedelta(weeks=weeks) for weeks in range(count)]
    skips = set(plan.skips.filter(day__in=days).values_list("day", flat=True))
    made = {one.day: one for one in plan.tournaments.filter(day__in=days)}

    def date_of(day: date) -> Date:
        tournament = made.get(day)
        skipped = day in skips or bool(tournament and tournament.state == State.CANCELLED)
        return Date(day, moment_of(day, plan.time, plan.zone), skipped, tournament)

    return [date_of(day) for day in days]


def promised(plan: Plan, count: int = WEEKS_AHEAD) -> list[Date]:
    """A club with no organiser opens no tournament, so only those already open will be played."""
    found = coming(plan, count)
    return found if plan.club.organisers.exists() else [one for one in found if one.tournament]


def in_same_week(day: date, weekday: int) -> date:
    return day + timedelta(days=weekday - day.weekday())
