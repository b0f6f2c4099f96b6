from django.db import models
from django.utils import timezone

from games.models import Player


class FinishedLesson(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    slug = models.CharField(max_length=20)
    finished_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "slug"], name="lesson_once")]

    def __str__(self) -> str:
        return f"{self.slug}, by player {self.player_id}"
