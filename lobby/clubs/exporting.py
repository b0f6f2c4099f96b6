"""A ladder as a CSV, and a club's tournaments as a calendar."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from lobby.clubs import dates, ladder
from lobby.clubs.models import Club, Season
from lobby.tournaments import spreadsheet
from lobby.tournaments.models import State
from lobby.tournaments.spreadsheet import Cell

KEPT_IN_CALENDAR = timedelta(days=90)
REFRESH = timedelta(hours=6)


class Evening(NamedTuple):
    # The same before and after its tournament is created, so that a calendar shows it once.
    key: str
    name: str
    starts_at: datetime
    rounds: int
    pause_seconds: int
    path: str


def ladder_csv(club: Club, season: Season | None) -> HttpResponse:
    lines: list[list[Cell]] = [
        [_("rank"), _("player"), _("points"), _("tournaments"), _("guest’s name")]
    ]
    for rung in ladder.of(club, season):
        alias = None if rung.name == rung.player.name else rung.name
        lines.append([rung.rank, rung.player.name, rung.points, rung.tournaments, alias])
    filename = slugify(f"{club.slug} {season.name if season else ''}")
    return spreadsheet.response(f"{filename}.csv", lines)


def calendar(request: HttpRequest, club: Club) -> HttpResponse:
    """Each date is an event of its own, in UTC, so that no calendar has rules to get wrong."""
    # It is slow to load, and few requests need it.
    import icalendar

    feed = icalendar.Calendar()
    feed.add("prodid", "-//Solitaire Poker//Clubs//EN")
    feed.add("version", "2.0")
    feed.add("name", club.name)
    feed.add("x-wr-calname", icalendar.vText(club.name))
    feed.add("refresh-interval", icalendar.vDuration(REFRESH), {"VALUE": "DURATION"})
    for evening in sorted(_evenings(club), key=lambda evening: evening.starts_at):
        seconds = evening.rounds * (settings.RUN_SECONDS + evening.pause_seconds)
        address = request.build_absolute_uri(evening.path)
        event = icalendar.Event()
        event.add("uid", f"{evening.key}@{request.get_host()}")
        event.add("dtstamp", timezone.now())
        event.add("dtstart", evening.starts_at)
        event.add("dtend", evening.starts_at + timedelta(seconds=seconds))
        event.add("summary", evening.name)
        event.add("description", f"{club.name}\n{address}")
        event.add("url", address)
        feed.add_component(event)
    return HttpResponse(feed.to_ical(), content_type="text/calendar; charset=utf-8")


def _evenings(club: Club) -> Iterator[Evening]:
    recent = club.tournaments.filter(starts_at__gte=timezone.now() - KEPT_IN_CALENDAR)
    for one in recent.exclude(state=State.CANCELLED):
        assert one.starts_at
        terms = one.round_count, one.pause_seconds
        yield Evening(one.once or one.id, one.name, one.starts_at, *terms, one.get_absolute_url())
    for plan in club.plans.all():
        terms = plan.rounds, plan.pause_seconds
        for day, starts_at, skipped, tournament in dates.coming(plan):
            if not (skipped or tournament):
                yield Evening(plan.key(day), plan.name, starts_at, *terms, club.get_absolute_url())
