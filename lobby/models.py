"""Reports to the moderators, their announcements, and forms that were just posted."""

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
