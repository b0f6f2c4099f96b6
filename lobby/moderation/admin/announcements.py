"""Announcements: the one thing that a moderator adds and deletes."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from games.core.storage import turn_to_write
from lobby.models import Announcement
from lobby.moderation import announcements
from lobby.moderation.admin.base import Moderated

TEXT_INPUT = forms.Textarea({"rows": 3, "cols": 60})
OTHER_LANGUAGES = {c: name for c, name in settings.LANGUAGES if c != settings.LANGUAGE_CODE}


class AnnouncementForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        widgets = {
            "text": TEXT_INPUT,
            "until": forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for code, text in self.instance.translations.items():
            self.initial[f"text_{code}"] = text

    def save(self, commit: bool = True) -> Any:
        # A language that the site no longer offers keeps its text.
        given = {code: self.cleaned_data[f"text_{code}"] for code in OTHER_LANGUAGES}
        texts = self.instance.translations | given
        self.instance.translations = {code: text for code, text in texts.items() if text}
        return super().save(commit)

    def clean_until(self) -> date:
        until: date = self.cleaned_data["until"]
        if until < announcements.today() and not self.instance.pk:
            raise forms.ValidationError(_("That day is past, so nobody would see it."))
        return until


TRANSLATIONS = {
    f"text_{code}": forms.CharField(
        label=name,
        max_length=500,
        required=False,
        widget=TEXT_INPUT,
        help_text=_("Optional. Without it, everyone reads the text above."),
    )
    for code, name in OTHER_LANGUAGES.items()
}


@admin.register(Announcement)
class AnnouncementAdmin(Moderated):
    form = type("TranslatedForm", (AnnouncementForm,), dict(TRANSLATIONS))
    fields = ["text", *TRANSLATIONS, "until"]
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
