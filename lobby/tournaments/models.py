"""A tournament, its rounds, its entrants, and what each earned in each round."""

from datetime import timedelta
from typing import Any

from django.db import models
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.models import Duel, Kind, Player, Round
from games.models.rounds import new_id

LONGEST_NAME, LONGEST_ALIAS = 60, 30
USUAL_PACE, OWN_TIME = "together", "own_time"
SHORTEST_PAUSE, USUAL_PAUSE, LONGEST_PAUSE = 5, 60, 3600
SHORTEST_CARD, USUAL_CARD, LONGEST_CARD = 3, 10, 30
SHORTEST_OPEN, USUAL_OPEN, LONGEST_OPEN = 1, 7 * 24 * 60, 31 * 24 * 60


class State(models.TextChoices):
    UPCOMING = "upcoming", pgettext_lazy("tournament", "upcoming")
    PLAYING = "playing", pgettext_lazy("tournament", "being played")
    OVER = "over", pgettext_lazy("tournament", "over")
    CANCELLED = "cancelled", pgettext_lazy("tournament", "cancelled")


UNFINISHED = (State.UPCOMING, State.PLAYING)


class Ending(models.TextChoices):
    PLAYED = "played"
    SHORTENED = "shortened"
    NOBODY_LEFT = "nobody_left"
    TOO_FEW = "too_few"
    CANCELLED = "cancelled"
    # Never started, or held and never resumed.
    ABANDONED = "abandoned"


class Paced(models.Model):
    """A pace, and the settings of every pace. A weekly plan hands them on to its tournaments."""

    # The name of one of `lobby.tournaments.paces.PACES`.
    pace = models.CharField(max_length=20, default=USUAL_PACE, db_default=USUAL_PACE)
    pause_seconds = models.PositiveIntegerField(default=USUAL_PAUSE)
    card_seconds = models.PositiveIntegerField(default=USUAL_CARD, db_default=USUAL_CARD)
    open_minutes = models.PositiveIntegerField(default=USUAL_OPEN, db_default=USUAL_OPEN)

    class Meta:
        abstract = True

    @property
    def pacing(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in PACING}

    @property
    def in_own_time(self) -> bool:
        return self.pace == OWN_TIME

    @property
    def pause(self) -> timedelta:
        return timedelta(seconds=self.pause_seconds)


PACING = [field.name for field in Paced._meta.fields]

# Every tournament but a challenge.
IN_LISTS = Q(challenge=False)


class Tournament(Paced):
    """Change one only inside `lobby.tournaments.changes.changing`."""

    id = models.CharField(primary_key=True, max_length=8, default=new_id)
    name = models.CharField(_("name"), max_length=LONGEST_NAME)
    creator = models.ForeignKey(
        Player, models.PROTECT, related_name="tournaments_created", verbose_name=_("organiser")
    )
    # Clubs build on this app, so their models are named here and never imported.
    club = models.ForeignKey(
        "clubs.Club", models.SET_NULL, null=True, related_name="tournaments", verbose_name=_("club")
    )
    # The weekly plan that it comes from, and which of its dates it fills.
    plan = models.ForeignKey(
        "clubs.Plan", models.SET_NULL, null=True, related_name="tournaments", db_index=False
    )
    day = models.DateField(null=True)
    members_only = models.BooleanField(default=False)
    challenge = models.BooleanField(default=False, db_default=False)
    # The challenge on whose page Again was pressed.
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    # As planned or, once it is over, as played.
    round_count = models.PositiveSmallIntegerField()

    state = models.CharField(_("state"), max_length=9, choices=State, default=State.UPCOMING)
    ending = models.CharField(max_length=11, choices=Ending, blank=True)
    # The organiser keeps the next round waiting.
    held = models.BooleanField(default=False)
    # The organiser has made the round being played the last.
    shortened = models.BooleanField(default=False)
    # Its entrants have been told that it starts soon.
    announced = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=0)
    # How many times its start or its length has changed, which calendars go by.
    revision = models.PositiveIntegerField(default=0, db_default=0)

    created_at = models.DateTimeField(_("created"), default=timezone.now)
    # When its first round starts, or did. Null while it waits for the Start button.
    starts_at = models.DateTimeField(null=True)
    # In own time, once it has started: no run starts after this.
    closes_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    # When the clock must next look at it.
    due_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        indexes = [
            # No list walks over the challenges.
            models.Index(fields=["state", "starts_at"], condition=IN_LISTS, name="listed_by_state"),
            models.Index(fields=["created_at"], condition=IN_LISTS, name="listed_by_age"),
            models.Index(fields=["ended_at"], condition=IN_LISTS, name="listed_by_end"),
        ]
        constraints = [models.UniqueConstraint(fields=["plan", "day"], name="date_filled_once")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.id])

    @property
    def is_finished(self) -> bool:
        return self.state not in UNFINISHED

    @property
    def is_closed(self) -> bool:
        """Whether it is too late to start a run."""
        return self.is_finished or bool(self.closes_at and self.closes_at <= timezone.now())

    @property
    def field(self) -> QuerySet["Entrant"]:
        """Those who will play the next round."""
        return self.entrants.filter(status=Status.ENTERED, player__is_active=True)

    @property
    def scored_rounds(self) -> QuerySet["TournamentRound"]:
        """Those that the standings are made of. In own time, that is from their start."""
        if self.in_own_time:
            opened = self.rounds.filter(state__in=(RoundState.PLAYING, RoundState.OVER))
            return opened.filter(round__void=False)
        return self.rounds.filter(state=RoundState.OVER)


class RoundState(models.TextChoices):
    UPCOMING = "upcoming"
    PLAYING = "playing"
    OVER = "over"
    VOID = "void"


class TournamentRound(models.Model):
    """A round's place in a tournament. One that is played again has the number of the void one."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    round = models.OneToOneField(Round, models.CASCADE, related_name="+")
    number = models.PositiveSmallIntegerField()
    state = models.CharField(max_length=8, choices=RoundState, default=RoundState.UPCOMING)
    starts_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number", "pk"]

    def __str__(self) -> str:
        return f"round {self.number} of {self.tournament_id}"


class Status(models.TextChoices):
    ENTERED = "entered"
    WITHDRAWN = "withdrawn"
    # Withdrawn by two absences in a row.
    ABSENT = "absent"
    # By an organiser. They stay out, and leave the standings.
    REMOVED = "removed"


class Entrant(models.Model):
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="entrants")
    # The name that a guest has chosen for this tournament.
    alias = models.CharField(max_length=LONGEST_ALIAS, blank=True)
    status = models.CharField(max_length=9, choices=Status, default=Status.ENTERED)
    absences = models.PositiveSmallIntegerField(default=0)
    entered_at = models.DateTimeField(default=timezone.now)

    # These add up the entrant's `RoundScore` rows, and are summed afresh whenever those change.
    # Points are whole or a half, which a float holds exactly.
    points = models.FloatField(default=0)
    total = models.PositiveIntegerField(default=0)
    rounds_dealt = models.PositiveSmallIntegerField(default=0)
    rounds_played = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="entrant_once")
        ]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.tournament_id}"

    @property
    def name(self) -> str:
        return name_in_tournament(self.player.name, self.player.kind, self.alias)


def name_in_tournament(player: str, kind: str, alias: str) -> str:
    return alias if alias and kind == Kind.GUEST else player


class RoundScore(models.Model):
    """An entry in a round that counts. Its points are kept, so that a later ban changes none."""

    round = models.ForeignKey(TournamentRound, models.CASCADE, related_name="scores")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="scores", db_index=False)
    duel = models.ForeignKey(Duel, models.CASCADE, related_name="+", db_index=False)
    # Null for an absence.
    score = models.PositiveIntegerField(null=True)
    points = models.FloatField()
    # Whether the others earned points against it: not a bot's, nor that of a player who was out.
    counted = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entrant", "round"], name="scored_once")]

    def __str__(self) -> str:
        return f"{self.points} for {self.duel_id}"
