"""Announcements: the one thing that a moderator adds and deletes."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from games.core.storage import turn_to_write
from lobby.models import Announcement
from lobby.moderation import announcements
from lobby.moderation.admin.base import Moderated


class AnnouncementForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        widgets = {
            "text": forms.Textarea({"rows": 3, "cols": 60}),
            "french": forms.Textarea({"rows": 3, "cols": 60}),
            "until": forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        }

    def clean_until(self) -> date:
        until: date = self.cleaned_data["until"]
        if until < announcements.today() and not self.instance.pk:
            raise forms.ValidationError(_("That day is past, so nobody would see it."))
        return until


@admin.register(Announcement)
class AnnouncementAdmin(Moderated):
    form = AnnouncementForm
    fields = ["text", "french", "until"]
    list_display = ["text", "until"]
    ordering = ["-pk"]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"until": announcements.today() + timedelta(days=7)}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def delete_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        with turn_to_write():
            return admin.ModelAdmin.delete_view(self, request, *args, **options)
