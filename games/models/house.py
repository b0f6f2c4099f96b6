"""Work that waits for the house, and the reviews it has written."""

from django.db import models

from games.models.duels import Duel


class HouseJob(models.Model):
    class Task(models.IntegerChoices):
        # In order of priority: someone sits waiting for a run.
        RUN = 0
        REVIEW = 1

    duel = models.ForeignKey(Duel, models.CASCADE, related_name="+", db_index=False)
    task = models.PositiveSmallIntegerField(choices=Task)
    # A claim lapses, so that the job of a process that died is taken up again.
    claimed_until = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["duel", "task"], name="house_job_once")]

    def __str__(self) -> str:
        return f"{self.get_task_display()} of {self.duel_id}"


class Review(models.Model):
    duel = models.OneToOneField(Duel, models.CASCADE, primary_key=True, related_name="review")
    # For each seat, what `games.house.review.review_run` gave.
    moves = models.JSONField()
    house_score = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"review of {self.duel_id}"
