from django.db import models
from django.utils import timezone

from games.models import Player, Token


class SiteKey(models.Model):
    """The one key that signs pushes. As a row, it is shared by all processes and in backups."""

    private = models.CharField(max_length=64)

    def __str__(self) -> str:
        return "the site's push key"


class Signature(models.Model):
    """The VAPID token in use with one push service. Apple wants no more than one an hour."""

    audience = models.CharField(max_length=300)
    contact = models.CharField(max_length=300)
    header = models.TextField()
    # In seconds since 1970, as the token has it.
    expires = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["audience", "contact"], name="signed_once")]

    def __str__(self) -> str:
        return self.audience


class Preferences(models.Model):
    """Whoever has a subscription or a mailing has this row, so one query finds whom to tell."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    # The values of `kinds.Choice` that are turned on.
    wanted = models.JSONField()
    # The browser's, for the hour of the daily reminder. Blank stands for the site's.
    time_zone = models.CharField(max_length=64, blank=True)
    # The date of the last daily deal that they were reminded of.
    reminded_of = models.DateField(null=True)
    # The id of the newest notice that arrived while they were looking at the site.
    seen_up_to = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"preferences of {self.player_id}"


class Subscription(models.Model):
    """One browser's address at its push service, and the keys that it decrypts with."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    language = models.CharField(max_length=10)
    # This site's host name, which a push names as its sender.
    host = models.CharField(max_length=255)
    # It ends with what made it: a token, or a browser's sign-in under one password.
    token = models.ForeignKey(Token, models.CASCADE, null=True, related_name="+")
    browser = models.CharField(max_length=64, blank=True, db_index=True)
    password_mark = models.CharField(max_length=16, blank=True)
    renewed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"subscription {self.pk}"


class Mailing(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    is_on = models.BooleanField(default=False)
    language = models.CharField(max_length=10)
    # This site's origin, for the links.
    origin = models.CharField(max_length=300)
    # The last mail: when it went, its newest notice, and the last daily deal that one named.
    sent_at = models.DateTimeField(null=True)
    sent_up_to = models.BigIntegerField(default=0)
    sent_day = models.DateField(null=True)

    def __str__(self) -> str:
        return f"mailing of {self.player_id}"
