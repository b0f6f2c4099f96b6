"""The forms. They read the fields; the services that they feed decide what is allowed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games import names
from games.duels.opening import HIGHEST_MAXIMUM
from games.refusals import Refusal

VERBATIM = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


class Form(forms.Form):
    refusal: Refusal | None = None

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, label_suffix="", **options)

    @contextmanager
    def showing_refusal(self, field: str | None = None, **by_code: str | None) -> Iterator[None]:
        """A refusal becomes an error on `field`, or on the one named for its code."""
        try:
            yield
        except Refusal as refusal:
            self.refusal = refusal
            culprit = None if refusal.retry_after else by_code.get(refusal.code, field)
            self.add_error(culprit, refusal.message)


def name_field(**options: Any) -> forms.CharField:
    widget = forms.TextInput(VERBATIM | {"autocomplete": "username", "autofocus": True})
    return forms.CharField(label=_("Name"), widget=widget, **options)


def password_field(label: Any, *, new: bool = False) -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        help_text=_("At least 8 characters, and not too easy to guess.") if new else "",
        widget=forms.PasswordInput({"autocomplete": "new-password" if new else "current-password"}),
    )


class SignInForm(Form):
    username = name_field()
    password = password_field(_("Password"))


class SignUpForm(Form):
    username = name_field(help_text=_("2 to 20 letters, digits, _ or -. Everyone will see it."))
    password = password_field(_("Password"), new=True)

    def clean_username(self) -> str:
        try:
            return names.clean(self.cleaned_data["username"])
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


class TableForm(Form):
    max_rating = forms.IntegerField(
        label=_("Maximum rating"),
        required=False,
        min_value=0,
        max_value=HIGHEST_MAXIMUM,
        widget=forms.NumberInput({"inputmode": "numeric", "placeholder": _("No maximum")}),
    )
    invite = forms.CharField(
        label=_("Invite a player"),
        required=False,
        widget=forms.TextInput(
            VERBATIM | {"autocomplete": "off", "list": "names", "placeholder": _("Optional")}
        ),
    )
    rated = forms.TypedChoiceField(
        choices=[("on", "on"), ("off", "off")],
        coerce=lambda choice: choice == "on",
        empty_value=None,
        required=False,
    )
