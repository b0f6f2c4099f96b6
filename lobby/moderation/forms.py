"""The form of a report."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from lobby.common.forms import Form
from lobby.models import Reason
from lobby.moderation.manners import LONGEST_DETAILS


class Details(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character, then sends two."""
        return str(super().to_python(value)).replace("\r\n", "\n")


class ReportForm(Form):
    reason = forms.ChoiceField(label=_("Reason"), choices=Reason.choices)
    details = Details(
        label=_("What happened?"),
        required=False,
        max_length=LONGEST_DETAILS,
        widget=forms.Textarea({"rows": 5}),
    )
