"""The forms. They read the fields; the services that they feed decide what is allowed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from games import names
from games.duels.opening import HIGHEST_MAXIMUM
from games.refusals import Refusal
from lobby.accounts import LONGEST_LABEL
from lobby.manners import LONGEST_DETAILS
from lobby.models import Reason

VERBATIM = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
EMAIL_INPUT = forms.EmailInput({"autocomplete": "email"})
COMPLETION = {
    "autocomplete": "off",
    "list": "names",
    "hx-get": reverse_lazy("names"),
    "hx-trigger": "input changed delay:200ms",
    "hx-target": "#names",
    "hx-sync": "this:replace",
}


class Form(forms.Form):
    refusal: Refusal | None = None

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.label_suffix = ""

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
        widget=forms.TextInput(VERBATIM | COMPLETION | {"placeholder": _("Optional")}),
    )
    rated = forms.TypedChoiceField(
        choices=[("on", "on"), ("off", "off")],
        coerce=lambda choice: choice == "on",
        empty_value=None,
        required=False,
    )


class ConfirmationForm(Form):
    password = password_field(_("Current password"))


class PasswordForm(ConfirmationForm):
    new_password = password_field(_("New password"), new=True)


class EmailForm(ConfirmationForm):
    field_order = ["email"]
    email = forms.EmailField(label=_("Email address"), required=False, widget=EMAIL_INPUT)


class TokenForm(Form):
    label = forms.CharField(label=_("What is it for?"), required=False, max_length=LONGEST_LABEL)


class ForgottenForm(Form):
    email = forms.EmailField(label=_("Email address"), widget=EMAIL_INPUT)


class ResetForm(Form):
    new_password = password_field(_("New password"), new=True)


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
