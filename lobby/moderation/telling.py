"""Telling moderators that something waits, and reporters what came of it."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.urls import reverse

from games.core.storage import writing
from games.models import NoticeKind, Player
from games.players.notices import notify_all
from lobby.models import Report


def tell_moderators(but: Iterable[Player]) -> None:
    """It names nobody, since it may show on a locked phone. Call it in a transaction."""
    moderators = Player.objects.filter(is_staff=True, is_active=True)
    others = moderators.exclude(pk__in=[player.pk for player in but]).values_list("pk", flat=True)
    notify_all(others, NoticeKind.TO_MODERATE, subject="", link=reverse("moderation"))


def close(reports: QuerySet[Report], *, upheld: bool) -> None:
    """Each reporter is told once, and never what was done or why."""
    kind = NoticeKind.REPORT_UPHELD if upheld else NoticeKind.REPORT_CLOSED
    with writing():
        waiting = Report.objects.filter(pk__in=reports.values("pk"), handled=False)
        found = dict(waiting.select_for_update().order_by("pk").values_list("pk", "reporter"))
        Report.objects.filter(pk__in=found).update(handled=True)
        reporters = sorted(filter(None, set(found.values())))
        notify_all(reporters, kind, subject="", link=reverse("fair_play"))
