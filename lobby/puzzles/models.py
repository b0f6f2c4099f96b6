"""Puzzles themselves ship in the package. These rows hold what players have done with them."""

from django.db import models
from django.utils import timezone

from games.core import glicko
from games.models import Player, Run


class Rated(models.Model):
    value = models.FloatField()
    deviation = models.FloatField()
    volatility = models.FloatField()

    class Meta:
        abstract = True

    @property
    def rating(self) -> glicko.Rating:
        return glicko.Rating(self.value, self.deviation, self.volatility)


class PuzzleRating(Rated):
    """Made at a puzzle's first attempt."""

    puzzle = models.PositiveIntegerField(primary_key=True)

    def __str__(self) -> str:
        return f"puzzle {self.puzzle}"


class SolverRating(Rated):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    rated_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"puzzle rating of player {self.player_id}"


class Attempt(models.Model):
    """A player's first answer to a puzzle. Later ones are not kept."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    puzzle = models.PositiveIntegerField()
    cell = models.CharField(max_length=2)
    right = models.BooleanField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="attempt_once")]

    def __str__(self) -> str:
        return f"puzzle {self.puzzle}, by player {self.player_id}"


class Retry(models.Model):
    """A player's latest try at one of their own costly moves."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="+", db_index=False)
    n = models.PositiveSmallIntegerField()
    right = models.BooleanField()
    made_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "n"], name="retry_once")]

    def __str__(self) -> str:
        return f"move {self.n} of run {self.run_id}"
