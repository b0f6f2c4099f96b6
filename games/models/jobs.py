"""Slow work that waits its turn, and news that waits for the servers."""

from django.db import models
from django.utils import timezone


class Job(models.Model):
    """Only `games.runtime.jobs` changes these rows."""

    task = models.CharField(max_length=20)
    # Names the work, so that asking twice queues it once.
    key = models.CharField(max_length=100)
    details = models.JSONField(default=dict)
    # Whose turn it takes: a player or an address.
    asker = models.CharField(max_length=60, blank=True, db_index=True)
    # Jobs are taken in this order. See `enqueue`.
    turn = models.DateTimeField(db_index=True)
    # Not before this. A claim is a short delay, so the job of a process that died is taken up.
    free_at = models.DateTimeField(default=timezone.now)
    failures = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["task", "key"], name="job_once")]

    def __str__(self) -> str:
        return f"{self.task} {self.key}"


class WaitingNews(models.Model):
    """See `games.runtime.mailbox`."""

    topic = models.CharField(max_length=20)
    news = models.JSONField(null=True)
    sent_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.topic
