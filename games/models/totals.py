"""Running totals, so that no page adds up a history."""

from django.db import models

from games.models.players import Player

ENOUGH_OPPONENTS = 5


class Totals(models.Model):
    """A player's runs in duels that ended with a result. Nothing sealed is ever counted."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    runs = models.PositiveIntegerField(default=0)
    points = models.PositiveBigIntegerField(default=0)
    figures = models.JSONField(default=dict)

    best = models.PositiveIntegerField(default=0)
    best_duel = models.CharField(max_length=8, blank=True)
    # For the boards: of the runs that nobody could have scouted.
    rated_best = models.PositiveIntegerField(default=0)
    rated_best_duel = models.CharField(max_length=8, blank=True)
    # The Monday of the last week in which such a run scored.
    week = models.DateField(null=True)
    week_best = models.PositiveIntegerField(default=0)
    week_best_duel = models.CharField(max_length=8, blank=True)
    # The ids of their first rated opponents, until there are enough for the rating board.
    opponents = models.JSONField(default=list, db_default=[])

    class Meta:
        indexes = [
            models.Index(fields=["-rated_best", "player"], name="totals_by_best"),
            models.Index(fields=["week", "-week_best", "player"], name="totals_by_week"),
        ]

    def __str__(self) -> str:
        return f"totals of player {self.player_id}"

    @property
    def mean(self) -> int | None:
        return round(self.points / self.runs) if self.runs else None


class Rivalry(models.Model):
    """The record between two players, kept from the side of the one with the lower id."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    opponent = models.ForeignKey(Player, models.CASCADE, related_name="+")
    wins = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "opponent"], name="rivalry_once"),
            models.CheckConstraint(
                condition=models.Q(player__lt=models.F("opponent")), name="rivalry_in_order"
            ),
        ]

    def __str__(self) -> str:
        return f"player {self.player_id} against player {self.opponent_id}"
