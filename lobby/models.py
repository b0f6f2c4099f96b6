"""What moderators read and write, and forms that were just posted."""

from django.db import models
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from games.models import Duel, Player


class Reason(models.TextChoices):
    CHEATING = "cheating", _("Cheating")
    NAME = "name", _("Offensive name")
    HARASSMENT = "harassment", _("Harassment")
    OTHER = "other", _("Something else")


class Report(models.Model):
    reporter = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="reports", verbose_name=_("reported by")
    )
    player = models.ForeignKey(
        Player, models.CASCADE, null=True, related_name="+", verbose_name=_("player")
    )
    duel = models.ForeignKey(
        Duel, models.CASCADE, null=True, related_name="+", verbose_name=_("duel")
    )
    # A tournament or a club: its name when it was reported, and the path of its page.
    thing = models.CharField(max_length=200, blank=True, db_default="")
    link = models.CharField(max_length=200, blank=True, db_default="")
    reason = models.CharField(_("reason"), max_length=10, choices=Reason)
    details = models.TextField(_("details"), blank=True)
    created_at = models.DateTimeField(_("date"), default=timezone.now)
    handled = models.BooleanField(_("handled"), default=False)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        indexes = [models.Index(fields=["handled", "-id"], name="report_by_state")]

    def __str__(self) -> str:
        return f"#{self.pk}"


class Sign(models.TextChoices):
    """The weightiest first."""

    FORESIGHT = "foresight", _("Knowing the cards")
    BOOSTING = "boosting", _("Rating given away")
    COPYING = "copying", _("A copied run")
    AGREEMENT = "agreement", _("A program’s moves")


class Case(models.Model):
    """What the evidence says of a player, all of it from revealed deals. See `lobby.fair_play`."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    # When they were last cleared. Nothing earlier counts.
    since = models.DateTimeField(null=True)
    foresight = models.FloatField(default=1)
    # Null until there are enough real choices.
    agreement = models.FloatField(null=True)
    # Each run that repeats another: its entry's id, then that of the earlier one.
    copies = models.JSONField(default=list)
    # Those that moderators have been told of.
    signs = models.JSONField(default=list)
    waiting_since = models.DateTimeField(null=True, db_index=True)
    confirmed = models.BooleanField(default=False)
    appealed = models.BooleanField(default=False)
    # No duel decided before this is refunded again.
    refunded_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"case of player {self.player_id}"

    @property
    def sign_labels(self) -> list[str]:
        return [str(sign.label) for sign in Sign if sign in self.signs]


class ActKind(models.TextChoices):
    NOTE = "note", _("Note")
    WARNING = "warning", _("Warning")
    SET_ASIDE = "set_aside", _("Set aside automatically")
    CONFIRMED = "confirmed", _("Cheating confirmed")
    CLEARED = "cleared", _("Cleared")
    APPEAL = "appeal", _("Appeal")
    REFUND = "refund", _("Rating refunded")
    BAN = "ban", _("Banned")
    UNBAN = "unban", _("Ban lifted")


class Act(models.Model):
    """One line of a player's record."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="acts")
    # Null for the site, its host's command, or the player.
    moderator = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=ActKind)
    text = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.kind} for player {self.player_id}"


class Trouble(models.Model):
    """When a job of this task was last seen failing. The job itself is dropped in the end."""

    task = models.CharField(max_length=20, primary_key=True)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.task


class Announcement(models.Model):
    text = models.CharField(_("text"), max_length=500)
    # The text by language code, for those that it was given in.
    translations = models.JSONField(default=dict, editable=False)
    until = models.DateField(
        _("last day"), db_index=True, help_text=_("The lobby shows it until the end of this day.")
    )

    class Meta:
        verbose_name = _("announcement")
        verbose_name_plural = _("announcements")

    def __str__(self) -> str:
        return Truncator(self.text).chars(40)


class Submission(models.Model):
    """A form that was just posted, with its answer once it has one. See `lobby.accounts.once`."""

    key = models.CharField(max_length=64, primary_key=True)
    browser = models.CharField(max_length=64, db_index=True)
    answer = models.TextField(blank=True)
    ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.key


class SignUpOffer(models.Model):
    """This guest has been asked to sign up. See `lobby.accounts.offer`."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    made_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"offer to player {self.player_id}"
