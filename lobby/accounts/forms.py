"""The forms of an account. They read the fields, and `changes` decides what is allowed."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core import names
from games.core.refusals import Refusal
from lobby.accounts.changes import LONGEST_LABEL
from lobby.common.forms import VERBATIM, Form

EMAIL_INPUT = forms.EmailInput({"autocomplete": "email"})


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


class CurrentPasswordForm(Form):
    password = password_field(_("Current password"))


class PasswordForm(CurrentPasswordForm):
    new_password = password_field(_("New password"), new=True)


class EmailForm(CurrentPasswordForm):
    field_order = ["email"]
    email = forms.EmailField(label=_("Email address"), required=False, widget=EMAIL_INPUT)


class TokenForm(Form):
    label = forms.CharField(label=_("What is it for?"), required=False, max_length=LONGEST_LABEL)


class ForgottenForm(Form):
    email = forms.EmailField(label=_("Email address"), widget=EMAIL_INPUT)


class ResetForm(Form):
    new_password = password_field(_("New password"), new=True)
