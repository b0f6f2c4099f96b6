"""The form that creates a tournament, and the one in which a guest gives their name."""

from datetime import UTC, datetime, tzinfo
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from lobby.common.forms import Form
from lobby.tournaments import creating, models, paces


def _paces() -> list[tuple[str, str]]:
    return [(name, f"{pace.label}. {pace.summary}") for name, pace in paces.PACES.items()]


class TermsForm(Form):
    """What a tournament and a weekly plan both ask. It has a field for each one of `Paced`."""

    rounds = forms.IntegerField(
        label=_("Rounds"),
        min_value=1,
        max_value=creating.MOST_ROUNDS,
        initial=creating.USUAL_ROUNDS,
        help_text=_("Each is a new deal, the same for everyone."),
    )
    pace = forms.TypedChoiceField(
        label=_("Pace"),
        choices=_paces,
        initial=lambda: next(iter(paces.PACES)),
        required=False,
        empty_value=models.USUAL_PACE,
        widget=forms.RadioSelect,
    )
    pause_seconds = forms.IntegerField(
        label=_("Pause, in seconds"),
        min_value=models.SHORTEST_PAUSE,
        max_value=models.LONGEST_PAUSE,
        initial=models.USUAL_PAUSE,
        help_text=_("The time to read the standings."),
    )
    members_only = forms.BooleanField(label=_("For members only"), required=False, initial=True)

    @property
    def pace_settings(self) -> list[forms.BoundField]:
        return [self[name] for name in models.PACING if name != "pace"]

    @property
    def pacing(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in models.PACING}


class TournamentForm(TermsForm):
    name = forms.CharField(
        label=_("Name"),
        max_length=models.LONGEST_NAME,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}),
    )
    starts_at = forms.DateTimeField(
        label=_("Start time"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
        help_text=_("Leave it empty to start with a button, once everyone is there."),
    )
    # The page's script fills in the browser's.
    zone = forms.CharField(required=False, widget=forms.HiddenInput)

    def full_clean(self) -> None:
        """Django reads the time in the active zone, and refuses one that summer time skips."""
        with timezone.override(self._zone()):
            super().full_clean()

    def clean_starts_at(self) -> datetime | None:
        moment: datetime | None = self.cleaned_data["starts_at"]
        if moment:
            with self.showing_refusal("starts_at"):
                creating.check_start(moment)
        return moment

    def _zone(self) -> tzinfo:
        name = self.data.get("zone", "")
        return ZoneInfo(name) if name and name in available_timezones() else UTC


class EntryForm(Form):
    name = forms.CharField(
        label=_("Your name for this tournament"),
        required=False,
        max_length=models.LONGEST_ALIAS,
        widget=forms.TextInput({"autocomplete": "given-name", "enterkeyhint": "go"}),
    )
