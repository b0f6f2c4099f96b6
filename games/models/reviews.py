"""What the house has worked out about a deal or a run. Each is computed once."""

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
    # These are null until the run has its luck. See `games.house.review.Judgement`.
    card_luck = models.JSONField(null=True)
    bets = models.JSONField(null=True)
    # What `games.house.fair_play.real_choices` gave.
    choices = models.JSONField(null=True)
    # The kind of reason and the loss of each costly move.
    faults = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"debrief of run {self.run_id}"

    @property
    def luck(self) -> float:
        return round(float(sum(self.card_luck)), 1)


class Par(models.Model):
    """How each level plays a deal. All the entries of a round share one."""

    commitment = models.CharField(primary_key=True, max_length=64)
    # From level 1 to level 5.
    scores = models.JSONField()
    cells = models.JSONField()

    def __str__(self) -> str:
        return f"par of {self.commitment}"
