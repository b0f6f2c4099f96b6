"""A club's tournaments as a calendar to subscribe to."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from lobby.clubs import dates
from lobby.clubs.models import Club, Plan
from lobby.tournaments.models import State
from lobby.tournaments.paces import PACES

KEPT = timedelta(days=90)
REFRESH = timedelta(hours=6)


class Event(NamedTuple):
    key: str
    name: str
    starts_at: datetime
    duration: timedelta
    path: str
    # A calendar takes a changed event only if this has risen.
    sequence: int


def response(request: HttpRequest, club: Club) -> HttpResponse:
    """Each date is an event of its own, in UTC, so that no calendar has rules to get wrong."""
    # It is slow to load, and few requests need it.
    import icalendar

    feed = icalendar.Calendar()
    feed.add("prodid", "-//Solitaire Poker//Clubs//EN")
    feed.add("version", "2.0")
    feed.add("name", club.name)
    feed.add("x-wr-calname", icalendar.vText(club.name))
    feed.add("refresh-interval", icalendar.vDuration(REFRESH), {"VALUE": "DURATION"})
    for event in sorted([*_opened(club), *_planned(club)], key=lambda event: event.starts_at):
        address = request.build_absolute_uri(event.path)
        written = icalendar.Event()
        written.add("uid", f"{event.key}@{request.get_host()}")
        written.add("dtstamp", timezone.now())
        written.add("sequence", event.sequence)
        written.add("dtstart", event.starts_at)
        written.add("dtend", event.starts_at + event.duration)
        written.add("summary", event.name)
        written.add("description", f"{club.name}\n{address}")
        written.add("url", address)
        feed.add_component(written)
    if not feed.subcomponents:
        # RFC 5545 wants at least one component, and a time zone shows in nobody's diary.
        feed.add_component(icalendar.Timezone.from_tzid("UTC"))
    return HttpResponse(feed.to_ical(), content_type="text/calendar; charset=utf-8")


def _opened(club: Club) -> Iterator[Event]:
    recent = club.tournaments.filter(starts_at__gte=timezone.now() - KEPT).select_related("plan")
    for one in recent.exclude(state=State.CANCELLED):
        assert one.starts_at
        yield Event(
            key=_key(one.plan, one.day) if one.plan and one.day else one.id,
            name=one.name,
            starts_at=one.starts_at,
            duration=PACES[one.pace].duration(one, one.round_count),
            path=one.get_absolute_url(),
            sequence=one.revision + (one.plan.revision if one.plan and one.day else 0),
        )


def _planned(club: Club) -> Iterator[Event]:
    for plan in club.plans.all():
        for one in dates.promised(plan):
            if one.is_free:
                yield Event(
                    key=_key(plan, one.day),
                    name=plan.name,
                    starts_at=one.starts_at,
                    duration=PACES[plan.pace].duration(plan, plan.rounds),
                    path=club.get_absolute_url(),
                    sequence=plan.revision,
                )


def _key(plan: Plan, day: date) -> str:
    """The same before and after its tournament is created, so that a calendar shows it once."""
    return f"plan-{plan.pk}-{day}"
