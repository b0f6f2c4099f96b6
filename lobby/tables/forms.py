"""The form that opens a table."""

from django import forms
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from games.duels.opening import HIGHEST_MAXIMUM
from lobby.common.forms import VERBATIM, Form

COMPLETION = {
    "autocomplete": "off",
    "list": "names",
    "hx-get": reverse_lazy("names"),
    "hx-trigger": "input changed delay:200ms",
    "hx-target": "#names",
    "hx-sync": "this:replace",
}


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
    # It is posted by a button, and has no field on the page.
    house = forms.IntegerField(required=False)

    @property
    def is_one_button(self) -> bool:
        return "house" in self.data
