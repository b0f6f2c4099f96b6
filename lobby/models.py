"""Reports to the moderators."""

from django.db import models
from django.utils import timezone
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
