"""The form that creates a tournament, and the one in which a guest gives their name."""

from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.core import names
from lobby.common.forms import Form
from lobby.tournaments import creating
from lobby.tournaments.models import LONGEST_NAME


class TournamentForm(Form):
    name = forms.CharField(
        label=_("Name"),
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}),
    )
    rounds = forms.IntegerField(
        label=_("Rounds"),
        min_value=1,
        max_value=creating.MOST_ROUNDS,
        initial=creating.USUAL_ROUNDS,
        help_text=_("Each is a new deal, the same for everyone."),
    )
    pause_seconds = forms.IntegerField(
        label=_("Pause, in seconds"),
        min_value=creating.SHORTEST_PAUSE,
        max_value=creating.LONGEST_PAUSE,
        initial=creating.USUAL_PAUSE,
        help_text=_("The time to read the standings."),
    )
    starts_at = forms.DateTimeField(
        label=_("Start time"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
        help_text=_("Leave it empty to start with a button, once everyone is there."),
    )
    # The page's script fills in the browser's.
    zone = forms.CharField(required=False, widget=forms.HiddenInput)
    members_only = forms.BooleanField(label=_("For members only"), required=False, initial=True)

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
        max_length=names.LONGEST,
        widget=forms.TextInput({"autocomplete": "given-name", "enterkeyhint": "go"}),
    )
