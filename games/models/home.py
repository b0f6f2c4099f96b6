from django.db import models


class Home(models.Model):
    """Where this database lives, in one row. Found anywhere else, it is a restore or a copy."""

    place = models.CharField(max_length=100)
    # It was restored, and its host has not yet said that it is the site that players use.
    muted = models.BooleanField(default=False)
    # The ids of the `duels` and `rounds` that its last restore took out of the count.
    discounted = models.JSONField(null=True)

    def __str__(self) -> str:
        return self.place

    @classmethod
    def is_muted(cls) -> bool:
        """A muted site sends no push and no mail."""
        return cls.objects.filter(muted=True).exists()
