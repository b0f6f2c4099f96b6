"""The form of a report."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import Player
from lobby.common.forms import Form
from lobby.models import Reason
from lobby.moderation.manners import LONGEST_DETAILS


class Details(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character, then sends two."""
        return str(super().to_python(value)).replace("\r\n", "\n")


class ReportForm(Form):
    about = forms.ChoiceField(label=_("Which player?"), required=False)
    reason = forms.ChoiceField(label=_("Reason"), choices=Reason.choices)
    details = Details(
        label=_("What happened?"),
        required=False,
        max_length=LONGEST_DETAILS,
        widget=forms.Textarea({"rows": 5}),
    )

    def __init__(self, data: Any, suspects: list[Player]) -> None:
        """Only a spectator has a player to choose."""
        super().__init__(data)
        self.suspects = {str(player.pk): player for player in suspects}
        about = self.fields["about"]
        assert isinstance(about, forms.ChoiceField)
        named = [(key, player.name) for key, player in self.suspects.items()]
        about.choices = [("", _("Both, or I do not know")), *named]
        if len(suspects) < 2:
            del self.fields["about"]

    @property
    def chosen(self) -> Player | None:
        return self.suspects.get(self.cleaned_data.get("about", ""))
