"""One deal for a whole field. Its entries are duels with one seat."""

import secrets
import string

from django.db import models
from django.db.models import Q

from games import rules
from games.models.players import Player


def new_id() -> str:
    return "".join(secrets.choice(string.ascii_letters + string.digits) for __ in range(8))


class Round(models.Model):
    """Only `games.rounds` changes these rows."""

    id = models.CharField(primary_key=True, max_length=8, default=new_id)
    seed = models.CharField(max_length=64, default=rules.new_seed)
    seconds = models.PositiveIntegerField()
    # All clocks start at once, as in a tournament. It is then broadcast, and scores are sealed.
    together = models.BooleanField(default=False)
    # In a tournament's own time: whoever has ended their run sees all the others.
    shared = models.BooleanField(default=False, db_default=False)
    # No run starts after this. When played together, it is null until the start and then that.
    closes_at = models.DateTimeField(null=True)
    revealed_at = models.DateTimeField(null=True)
    # What outages took from a round played together. A first card is awaited that much longer.
    seconds_lost = models.FloatField(default=0, db_default=0)
    # Spoiled by an outage or a restore, so that it counts for nothing.
    void = models.BooleanField(default=False)

    # The time for each card of a called round, and null in any other. No outage spoils one.
    card_seconds = models.PositiveSmallIntegerField(null=True)
    # A call is open while these two differ. Once they are equal again, the calling is over.
    cards_called = models.PositiveSmallIntegerField(default=0, db_default=0)
    calls_ended = models.PositiveSmallIntegerField(default=0, db_default=0)
    # Null while the open call is paused.
    call_ends_at = models.DateTimeField(null=True)
    call_version = models.PositiveIntegerField(default=0, db_default=0)

    class Meta:
        indexes = [
            models.Index(fields=["closes_at"], condition=Q(revealed_at=None), name="round_sealed")
        ]

    def __str__(self) -> str:
        return self.id

    @property
    def is_called(self) -> bool:
        return self.card_seconds is not None

    @property
    def commitment(self) -> str:
        return rules.commitment(self.seed)


class Result(models.Model):
    """An entry that ended with a card placed."""

    duel = models.OneToOneField("games.Duel", models.CASCADE, related_name="+")
    round = models.ForeignKey(Round, models.CASCADE, related_name="results", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="results", db_index=False)
    score = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["round", "-score", "id"], name="result_by_score")]
        constraints = [models.UniqueConstraint(fields=["player", "round"], name="result_once")]

    def __str__(self) -> str:
        return f"result of {self.duel_id}"


class ScoreCount(models.Model):
    """How many results of a round have this score, so that a rank needs no walk over the field."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="+", db_index=False)
    score = models.PositiveIntegerField()
    results = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "score"], name="score_count_once")]

    def __str__(self) -> str:
        return f"{self.results} × {self.score} in {self.round_id}"
