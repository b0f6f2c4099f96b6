from django.db import models


class SharedKey(models.Model):
    """The first generated secret key that PostgreSQL meets, so that every machine signs alike."""

    value = models.TextField()

    def __str__(self) -> str:
        return "the shared secret key"
