"""Reports: those that nobody has handled come first."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.core import names
from games.core.storage import writing
from lobby.models import Report
from lobby.moderation.admin.base import Moderated


@admin.register(Report)
class ReportAdmin(Moderated):
    list_display = ["created_at", "reason", "player", "duel", "reporter", "handled"]
    list_filter = ["handled", "reason"]
    list_select_related = ["player", "duel", "reporter"]
    search_fields = ["player__name"]
    search_help_text = _("The name of the player reported.")
    ordering = ["handled", "-pk"]
    actions = ["mark_handled"]
    readonly_fields = ["created_at", "reporter", "player", "duel", "reason", "details"]
    fields = [*readonly_fields, "handled"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        key = names.fold(search_term)
        return queryset.filter(player__key__contains=key) if key else queryset, False

    @admin.action(description=_("Mark as handled"))
    def mark_handled(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        with writing():
            reports.update(handled=True)
