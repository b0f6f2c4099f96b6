"""What the house has worked out about a deal or a run. Each is computed on request, once."""

from django.db import models

from games.models.duels import Duel, Run


class Review(models.Model):
    duel = models.OneToOneField(Duel, models.CASCADE, primary_key=True, related_name="review")
    # For each seat, what `games.house.review.review_run` gave.
    moves = models.JSONField()
    house_score = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"review of {self.duel_id}"


class Debrief(models.Model):
    """The review of one run, which its player may read before the deal is revealed."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="+")
    moves = models.JSONField()

    def __str__(self) -> str:
        return f"debrief of run {self.run_id}"


class Par(models.Model):
    """How each level plays a deal. All the entries of a round share one."""

    commitment = models.CharField(primary_key=True, max_length=64)
    # From level 1 to level 5.
    scores = models.JSONField()
    cells = models.JSONField()

    def __str__(self) -> str:
        return f"par of {self.commitment}"
