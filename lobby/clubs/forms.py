"""The forms of a club, its code, its weekly tournaments and its seasons."""

from datetime import time
from functools import cache
from zoneinfo import available_timezones

from django import forms
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from lobby.clubs import words
from lobby.clubs.models import LONGEST_DESCRIPTION
from lobby.common.forms import VERBATIM, Form
from lobby.tournaments.forms import TermsForm
from lobby.tournaments.models import LONGEST_ALIAS, LONGEST_NAME

_FRIDAY = 4
_DAY = forms.DateInput({"type": "date"}, "%Y-%m-%d")


@cache
def _zones() -> list[tuple[str, str]]:
    names = available_timezones() - {"localtime", "Factory"}
    return [(name, name.replace("_", " ")) for name in sorted(names)]


class _Lines(forms.CharField):
    def to_python(self, value: str | None) -> str | None:
        """A browser counts a line break as one character, and sends two."""
        return super().to_python(value and value.replace("\r\n", "\n"))


class _Named(Form):
    name = forms.CharField(
        label=_("Name"), max_length=LONGEST_NAME, widget=forms.TextInput({"autocomplete": "off"})
    )

    def clean_name(self) -> str | None:
        with self.showing_refusal("name"):
            return words.clean_name(self.cleaned_data["name"])
        return None


class ClubForm(_Named):
    description = _Lines(
        label=_("Description"),
        required=False,
        max_length=LONGEST_DESCRIPTION,
        widget=forms.Textarea({"rows": 4}),
        help_text=_("Who it is for, and where you meet. Everyone can read it."),
    )
    open = forms.BooleanField(label=_("Anyone may join, without the code"), required=False)


class CodeForm(Form):
    name = forms.CharField(
        label=_("Your name in the club"),
        required=False,
        max_length=LONGEST_ALIAS,
        widget=forms.TextInput({"autocomplete": "given-name"}),
    )
    code = forms.CharField(
        label=_("Club code"),
        max_length=40,
        widget=forms.TextInput(VERBATIM | {"autocomplete": "off", "autocapitalize": "characters"}),
    )


class PlanForm(_Named, TermsForm):
    weekday = forms.TypedChoiceField(
        label=_("Day of the week"), choices=list(WEEKDAYS.items()), coerce=int, initial=_FRIDAY
    )
    time = forms.TimeField(
        label=_("Start time"),
        initial=time(20, 30),
        widget=forms.TimeInput({"type": "time"}, "%H:%M"),
    )
    zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=_zones,
        help_text=_("It starts at this time there, in summer and in winter."),
    )


class SeasonForm(_Named):
    first_day = forms.DateField(label=_("First day"), widget=_DAY)
    last_day = forms.DateField(label=_("Last day"), widget=_DAY)
    zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=_zones,
        help_text=_("A tournament counts for the day on which it starts there."),
    )
