"""A club, its members, its weekly plans and its seasons."""

import secrets
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.models import Player
from lobby.tournaments.models import LONGEST_ALIAS, LONGEST_NAME, Paced, name_in_tournament

LONGEST_DESCRIPTION = 1000
LONGEST_SLUG = 50
# No I, L, O, 0 or 1, since a code is read aloud and copied from a board.
_CODE_LETTERS, _CODE_LENGTH = "ABCDEFGHJKMNPQRSTUVWXYZ23456789", 8


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for __ in range(_CODE_LENGTH))


def moment_of(day: date, at: time, zone: str) -> datetime:
    """A time that summer time skips comes an hour later. One that it repeats is the first."""
    return datetime.combine(day, at, ZoneInfo(zone)).astimezone(UTC)


class Role(models.TextChoices):
    ORGANISER = "organiser"
    MEMBER = "member"
    # By an organiser. The row stays, so that they stay out.
    REMOVED = "removed"


IN_CLUB = (Role.ORGANISER, Role.MEMBER)


class Club(models.Model):
    """Change one, or anything in it, only inside `lobby.clubs.changes.changing`."""

    slug = models.SlugField(max_length=LONGEST_SLUG, unique=True)
    name = models.CharField(_("name"), max_length=LONGEST_NAME)
    description = models.TextField(_("description"), max_length=LONGEST_DESCRIPTION, blank=True)
    open = models.BooleanField(pgettext_lazy("club", "open"), default=False)
    code = models.CharField(max_length=_CODE_LENGTH, unique=True, default=new_code)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = pgettext_lazy("of players", "clubs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.slug])

    @property
    def invitation(self) -> str:
        return f"{self.get_absolute_url()}?code={self.code}"

    @property
    def members(self) -> QuerySet["Membership"]:
        """With the organisers, and without the banned."""
        return self.memberships.filter(role__in=IN_CLUB, player__is_active=True)

    @property
    def organisers(self) -> QuerySet["Membership"]:
        return self.members.filter(role=Role.ORGANISER).select_related("player").order_by("pk")

    def role_of(self, player: Player | None) -> str | None:
        if player is None:
            return None
        return self.memberships.filter(player=player).values_list("role", flat=True).first()

    def has_member(self, player: Player | None) -> bool:
        return self.role_of(player) in IN_CLUB

    def has_organiser(self, player: Player | None) -> bool:
        return self.role_of(player) == Role.ORGANISER


class RetiredSlug(models.Model):
    """An address that calendars and printed codes may still hold, so no other club gets it."""

    # Its SHA-256, since a club's words are erased with it.
    digest = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return self.digest


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=9, choices=Role, default=Role.MEMBER)
    # The name that a guest goes by in the club. Their entrants in its tournaments have it too.
    alias = models.CharField(max_length=LONGEST_ALIAS, blank=True, default="", db_default="")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="member_once")]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.club_id}"

    @property
    def name(self) -> str:
        return name_in_tournament(self.player.name, self.player.kind, self.alias)


class Plan(Paced):
    """A tournament every week. It holds the time on the wall, which summer time does not move."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="plans")
    name = models.CharField(max_length=LONGEST_NAME)
    # Monday is 0.
    weekday = models.PositiveSmallIntegerField()
    time = models.TimeField()
    zone = models.CharField(max_length=64)
    rounds = models.PositiveSmallIntegerField()
    members_only = models.BooleanField(default=True)
    # It rises with each change, which calendars go by.
    revision = models.PositiveIntegerField(default=0, db_default=0)

    class Meta:
        ordering = ["weekday", "time", "pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def weekday_name(self) -> str:
        return str(WEEKDAYS[self.weekday])


class Skip(models.Model):
    plan = models.ForeignKey(Plan, models.CASCADE, related_name="skips", db_index=False)
    day = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["plan", "day"], name="skipped_once")]

    def __str__(self) -> str:
        return f"{self.plan_id} skips {self.day}"


class Season(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=LONGEST_NAME)
    first_day = models.DateField()
    last_day = models.DateField()
    zone = models.CharField(max_length=64)
    # Its ladder is final, and kept as `Placing` rows.
    closed = models.BooleanField(default=False)

    class Meta:
        ordering = ["-first_day"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club_season", args=[self.club.slug, self.pk])

    @property
    def starts_at(self) -> datetime:
        return moment_of(self.first_day, time.min, self.zone)

    @property
    def ends_at(self) -> datetime:
        return moment_of(self.last_day + timedelta(days=1), time.min, self.zone)


class Placing(models.Model):
    """A line of a past season's ladder. It stays when its player leaves the club."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="placings", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="placings")
    points = models.FloatField()
    tournaments = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "player"], name="placed_once")]
        indexes = [models.Index(fields=["season", "points"], name="placing_by_points")]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.season_id}"
