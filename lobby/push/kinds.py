"""What is worth telling a player who is away, and the choices that turn each kind off."""

from datetime import timedelta
from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from games.models import NoticeKind


class Choice(models.TextChoices):
    INVITATION = "invitation", _("Someone invites me")
    TURN = "turn", _("It is my turn")
    RESULT = "result", _("A duel or a challenge has a result, or I am passed")
    FORFEIT = "forfeit", _("I am about to lose by forfeit")
    TOURNAMENT = "tournament", _("My tournament is about to start, or changes")
    DAILY = "daily", _("The daily deal, at noon if I have not played it")


USUAL_CHOICES = [choice for choice in Choice.values if choice != Choice.DAILY]


class Kind(NamedTuple):
    # None for what no choice turns off.
    choice: Choice | None
    title: str
    # After this long it is not worth delivering.
    lasts: timedelta = timedelta(days=1)

    def is_among(self, wanted: list[str]) -> bool:
        return self.choice is None or self.choice in wanted


# The reminder is in no inbox.
DAILY = "daily"

KINDS: dict[str, Kind] = {
    NoticeKind.INVITED: Kind(Choice.INVITATION, gettext_noop("You have an invitation")),
    # The time to start runs from the moment that the seat is taken.
    NoticeKind.ACCEPTED: Kind(Choice.TURN, gettext_noop("You have an opponent")),
    NoticeKind.YOUR_TURN: Kind(Choice.TURN, gettext_noop("Your turn to play")),
    NoticeKind.RESULT: Kind(Choice.RESULT, gettext_noop("Your duel is over")),
    NoticeKind.FORFEIT_SOON: Kind(Choice.FORFEIT, gettext_noop("Time is running out")),
    NoticeKind.TOURNAMENT_SOON: Kind(
        Choice.TOURNAMENT, gettext_noop("Your tournament is starting"), timedelta(minutes=15)
    ),
    NoticeKind.TOURNAMENT_MOVED: Kind(Choice.TOURNAMENT, gettext_noop("Your tournament has moved")),
    NoticeKind.TOURNAMENT_CHANGED: Kind(
        Choice.TOURNAMENT, gettext_noop("Your tournament has changed")
    ),
    NoticeKind.TOURNAMENT_CANCELLED: Kind(
        Choice.TOURNAMENT, gettext_noop("Your tournament is cancelled")
    ),
    NoticeKind.TOURNAMENT_RESTORED: Kind(
        Choice.TOURNAMENT, gettext_noop("Your tournament is back on")
    ),
    NoticeKind.TOURNAMENT_OPEN: Kind(Choice.TOURNAMENT, gettext_noop("Your tournament is open")),
    NoticeKind.TOURNAMENT_PASSED: Kind(Choice.RESULT, gettext_noop("You have been passed")),
    NoticeKind.TOURNAMENT_CLOSING: Kind(Choice.TURN, gettext_noop("You have a deal left")),
    NoticeKind.TOURNAMENT_RESULT: Kind(Choice.RESULT, gettext_noop("The standings are final")),
    NoticeKind.CHALLENGED: Kind(Choice.INVITATION, gettext_noop("You have a new challenge")),
    NoticeKind.TO_MODERATE: Kind(None, gettext_noop("Moderation"), timedelta(days=7)),
    NoticeKind.WARNED: Kind(None, gettext_noop("Warning")),
    NoticeKind.SET_ASIDE: Kind(None, gettext_noop("Set aside automatically")),
    NoticeKind.CHEATING_CONFIRMED: Kind(None, gettext_noop("Cheating confirmed")),
    NoticeKind.CLEARED: Kind(None, gettext_noop("Cleared")),
    DAILY: Kind(Choice.DAILY, gettext_noop("Today’s deal is waiting"), timedelta(hours=8)),
}

# Every kind of notice is either above or here.
INBOX_ONLY = {
    NoticeKind.DECLINED,
    NoticeKind.SEAT_TAKEN,
    NoticeKind.OPPONENT_PLAYING,
    NoticeKind.TOURNAMENT_NEW,
    NoticeKind.CLUB_ORGANISER,
    NoticeKind.REPORT_UPHELD,
    NoticeKind.REPORT_CLOSED,
    NoticeKind.REFUNDED,
}
