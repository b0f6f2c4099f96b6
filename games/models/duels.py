"""Duels and their runs. Only `games.duels`, `games.rounds` and the move writer change them."""

import re

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.models.players import Player
from games.models.rounds import Round, new_id
from games.rules import PILE_SIZE

DUEL_ID = re.compile(r"[A-Za-z0-9]{8}")
_ENTRY, _PAIR = Q(round__isnull=False), Q(round__isnull=True)
UNJUDGED = Q(ended_at__isnull=False, luck__isnull=True)


def new_duel_id() -> str:
    return new_id()


def has_played(placed: int, missed: int) -> bool:
    """Whether a player placed any of these cards themselves. `missed` is as a run stores it."""
    return bool(~missed & ((1 << placed) - 1))


def is_away(placed: int, missed: int, back_at: int) -> bool:
    """Whether the last two cards were missed, both since the player last said they were back."""
    return placed - back_at >= 2 and (missed >> (placed - 2)) & 0b11 == 0b11


class DuelState(models.TextChoices):
    OPEN = "open", _("open")
    PLAYING = "playing", _("playing")
    OVER = "over", _("over")


class Outcome(models.TextChoices):
    WIN = "win", _("win")
    DRAW = "draw", _("draw")
    FORFEIT = "forfeit", _("forfeit")
    VOID = "void", _("void")
    CANCELLED = "cancelled", _("cancelled")
    EXPIRED = "expired", _("expired")
    PLAYED = "played", _("played")


class RunState(models.TextChoices):
    WAITING = "waiting", _("waiting")
    PLAYING = "playing", _("playing")
    DONE = "done", _("done")


class Duel(models.Model):
    """A table is a duel with an empty seat, and an entry is a duel of one seat in a round."""

    id = models.CharField(primary_key=True, max_length=8, default=new_duel_id)
    seed = models.CharField(max_length=64)
    state = models.CharField(_("state"), max_length=7, choices=DuelState, default=DuelState.OPEN)
    outcome = models.CharField(_("outcome"), max_length=9, choices=Outcome, blank=True)
    winner_seat = models.PositiveSmallIntegerField(null=True)
    # Counts every change but a move, so that news can be put in order.
    version = models.PositiveIntegerField(default=0)

    opener = models.ForeignKey(Player, models.PROTECT, related_name="opened")
    invited = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="invitations")
    rated = models.BooleanField(_("rated"))
    unrated_reason = models.CharField(max_length=10, blank=True)
    max_rating = models.PositiveSmallIntegerField(null=True)
    friend = models.BooleanField(default=False)
    house = models.PositiveSmallIntegerField(null=True)
    round = models.ForeignKey(
        Round, models.PROTECT, null=True, related_name="entries", db_index=False
    )
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    # The key of the form that opened the table, so that a double click opens one.
    once = models.CharField(max_length=32, blank=True)

    seconds = models.PositiveIntegerField()
    opened_at = models.DateTimeField(_("opened"))
    expires_at = models.DateTimeField()
    seated_at = models.DateTimeField(null=True)
    start_by = models.DateTimeField(null=True)
    warn_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    # The next of its deadlines, whatever the kind: all that the sweeper has to query.
    due_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        verbose_name = _("duel")
        verbose_name_plural = _("duels")
        indexes = [
            models.Index(fields=["state", "opened_at"], name="duel_by_state"),
            models.Index(fields=["round", "state"], condition=_ENTRY, name="entry_by_state"),
            # The lobby's lists must not walk over a round's whole field.
            models.Index(fields=["state", "opened_at"], condition=_PAIR, name="pair_by_state"),
            models.Index(fields=["ended_at"], condition=_PAIR, name="pair_by_end"),
        ]
        constraints = [
            models.CheckConstraint(
                name="duel_has_outcome_once_over",
                condition=Q(state="over", ended_at__isnull=False) & ~Q(outcome="")
                | Q(outcome="", ended_at__isnull=True) & ~Q(state="over"),
            ),
            models.UniqueConstraint(
                fields=["round", "opener"], condition=_ENTRY, name="entry_once"
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])


class Run(models.Model):
    """One seat at a duel.

    Its moves are two strings on the row, so that a move is a single conditional UPDATE and a
    duel takes three rows. Cards and points follow from the seed.
    """

    duel = models.ForeignKey(Duel, models.CASCADE, related_name="runs", db_index=False)
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="runs", db_index=False)
    state = models.CharField(max_length=7, choices=RunState, default=RunState.WAITING)
    # Given by Play now, which hands out the same seat until it is started.
    quick = models.BooleanField(default=False)
    # Lost by a ban or a deletion, and settled once the other run has ended.
    forfeited = models.BooleanField(default=False)
    # Its player was banned while the duel was undecided, so the other can lose nothing by it.
    banned = models.BooleanField(default=False, db_default=False)
    phrase = models.CharField(max_length=20, blank=True)
    # The other player blocks this one, so the phrase is shown to its speaker alone.
    muted = models.BooleanField(default=False, db_default=False)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    placed = models.PositiveSmallIntegerField(default=0)
    score = models.PositiveIntegerField(default=0)
    cells = models.TextField(blank=True)  # "c3a1"
    times = models.TextField(blank=True)  # "3100 5230 ", in ms from the start
    # In a called round, bit n is set if the server placed card n.
    missed = models.PositiveBigIntegerField(default=0, db_default=0)
    # How many cards were placed when its player, who was away, last said that they were back.
    back_at = models.PositiveSmallIntegerField(default=0, db_default=0)
    # How many of its cards paid x2, x3 and x4. Set when it ends.
    doubles = models.PositiveSmallIntegerField(default=0, db_default=0)
    triples = models.PositiveSmallIntegerField(default=0, db_default=0)
    quadruples = models.PositiveSmallIntegerField(default=0, db_default=0)
    # The points that the cards gave it. `games.coach.judging` sets it, soon after it ends.
    luck = models.FloatField(null=True)

    # The duel's `ended_at` again, so that one index gives a player's unfinished duels and history.
    decided_at = models.DateTimeField(null=True)
    # Set when the duel ends with a result. Lists may trust them: nothing sealed has them.
    result = models.FloatField(null=True)  # 1, 0.5 or 0
    rating_before = models.FloatField(null=True)
    rating_after = models.FloatField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["player", "decided_at"], name="run_by_player"),
            models.Index(fields=["state"], name="run_by_state"),
            models.Index(fields=["player", "ended_at"], name="run_by_end"),
            models.Index(fields=["ended_at"], condition=UNJUDGED, name="run_to_judge"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["duel", "seat"], name="run_one_per_seat"),
            models.UniqueConstraint(fields=["duel", "player"], name="run_one_per_player"),
            models.CheckConstraint(condition=Q(seat__lte=1), name="run_two_seats"),
            models.CheckConstraint(condition=Q(placed__lte=PILE_SIZE), name="run_fifty_cards"),
        ]

    def __str__(self) -> str:
        return f"{self.duel_id}, seat {self.seat}"

    @property
    def moves(self) -> list[tuple[str, int]]:
        """Each move's cell and time."""
        return [(self.cells[2 * n : 2 * n + 2], int(ms)) for n, ms in enumerate(self.times.split())]

    @property
    def has_played(self) -> bool:
        return has_played(self.placed, self.missed)

    @property
    def is_away(self) -> bool:
        return is_away(self.placed, self.missed, self.back_at)

    @property
    def shown_rating_before(self) -> int | None:
        return None if self.rating_before is None else round(self.rating_before)

    @property
    def rating_change(self) -> int | None:
        """The change in the rating as displayed."""
        if self.rating_before is None or self.rating_after is None:
            return None
        return round(self.rating_after) - round(self.rating_before)
