"""Reports: those that nobody has handled come first."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.core import names
from lobby.models import Report
from lobby.moderation import sanctions, telling
from lobby.moderation.admin.base import Moderated


@admin.register(Report)
class ReportAdmin(Moderated):
    list_display = ["created_at", "reason", "player", "duel", "page", "reporter", "handled"]
    list_filter = ["handled", "reason"]
    list_select_related = ["player", "duel", "reporter"]
    search_fields = ["player__name"]
    search_help_text = _("The name of the player reported.")
    ordering = ["handled", "-pk"]
    actions = ["mark_handled", "ban"]
    readonly_fields = ["created_at", "reporter", "player", "duel", "page", "reason", "details"]
    fields = [*readonly_fields, "handled"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        key = names.fold(search_term)
        return queryset.filter(player__key__contains=key) if key else queryset, False

    def changeform_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        """The Ban button is handled outside the form's transaction: a ban takes its own locks."""
        if "_ban" in request.POST and (report := self.get_object(request, args[0])):
            self.ban(request, Report.objects.filter(pk=report.pk))
            return redirect("admin:lobby_report_changelist")
        return super().changeform_view(request, *args, **options)

    def save_model(self, request: HttpRequest, obj: Report, form: Any, change: bool) -> None:
        if obj.handled:
            telling.close(Report.objects.filter(pk=obj.pk), upheld=False)
        super().save_model(request, obj, form, change)

    @admin.display(description=_("tournament or club"))
    def page(self, report: Report) -> str:
        return format_html('<a href="{}">{}</a>', report.link, report.thing) if report.link else "-"

    @admin.action(description=_("Ban the player reported, and mark as handled"))
    def ban(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        for report in reports.select_related("player"):
            if report.player is None:
                text = _("This report names no player.")
                messages.error(request, f"{report} · {text}")
            else:
                sanctions.ban(request, report.player)

    @admin.action(description=_("Mark as handled"))
    def mark_handled(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        telling.close(reports, upheld=False)
