from django.db import models
from django.urls import reverse

from games.models import Round


class Day(models.Model):
    """Made by the first request that needs it, so no job has to run at midnight."""

    date = models.DateField(primary_key=True)
    round = models.OneToOneField(Round, models.PROTECT, related_name="day")

    def __str__(self) -> str:
        return self.date.isoformat()

    def get_absolute_url(self) -> str:
        return reverse("day", args=[self])
