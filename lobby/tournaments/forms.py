"""The form that creates a tournament, and the one in which a guest gives their name."""

from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils import timezone
from django.utils.choices import CallableChoiceIterator
from django.utils.timesince import timesince
from django.utils.translation import gettext_lazy as _

from lobby.common.forms import Form
from lobby.tournaments import creating, models, paces

_HOUR, _DAY = 60, 24 * 60
_SPANS = 30, _HOUR, 3 * _HOUR, 12 * _HOUR, *(days * _DAY for days in (1, 2, 3, 5, 7, 14, 28))


def _in_words(span: timedelta) -> str:
    start = datetime(2001, 1, 1, tzinfo=UTC)
    return timesince(start, start + span)


def _paces() -> list[tuple[str, str]]:
    return [(name, f"{pace.label}. {pace.summary}") for name, pace in paces.PACES.items()]


def _spans() -> list[tuple[int, str]]:
    return [(minutes, _in_words(timedelta(minutes=minutes))) for minutes in _SPANS]


def _setting(least: int, usual: int, most: int, **options: Any) -> forms.IntegerField:
    """Only the server checks it: a browser would refuse the form for one that is out of sight."""
    limits = [MinValueValidator(least), MaxValueValidator(most)]
    return forms.IntegerField(required=False, initial=usual, validators=limits, **options)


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
    pause_seconds = _setting(
        models.SHORTEST_PAUSE,
        models.USUAL_PAUSE,
        models.LONGEST_PAUSE,
        label=_("Pause, in seconds"),
        help_text=_("The time to read the standings."),
    )
    card_seconds = _setting(
        models.SHORTEST_CARD,
        models.USUAL_CARD,
        models.LONGEST_CARD,
        label=_("Seconds for each card"),
        help_text=_("The next comes sooner if everyone is ready."),
    )
    open_minutes = _setting(
        models.SHORTEST_OPEN,
        models.USUAL_OPEN,
        models.LONGEST_OPEN,
        label=_("Open for"),
        widget=forms.Select(choices=CallableChoiceIterator(_spans)),
    )
    members_only = forms.BooleanField(label=_("For members only"), required=False, initial=True)

    def clean(self) -> None:
        """A setting that is empty, or wrong but not for the chosen pace, takes its usual value."""
        chosen = paces.PACES.get(self.cleaned_data.get("pace", ""))
        for field, __ in self.pace_settings:
            if chosen and field.name not in chosen.reads:
                self.errors.pop(field.name, None)
            if self.cleaned_data.get(field.name) is None:
                self.cleaned_data[field.name] = field.field.initial

    @property
    def pace_settings(self) -> list[tuple[forms.BoundField, list[str]]]:
        """Each with the paces that read it."""
        return [
            (self[setting], [name for name, pace in paces.PACES.items() if setting in pace.reads])
            for setting in models.PACING
            if setting != "pace"
        ]

    @property
    def lengths(self) -> dict[str, str]:
        """How long it would take at each pace, with the numbers as they stand."""
        paced = models.Tournament(**{one.name: _number(one) for one, __ in self.pace_settings})
        rounds = _number(self["rounds"])
        return {name: _in_words(pace.duration(paced, rounds)) for name, pace in paces.PACES.items()}

    @property
    def pacing(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in models.PACING}


def _number(field: forms.BoundField) -> Any:
    try:
        return field.field.clean(field.value()) or field.field.initial
    except forms.ValidationError:
        return field.field.initial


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


class ChallengeForm(Form):
    deals = forms.IntegerField(required=False)
