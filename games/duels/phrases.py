"""What players can say at a table. There is no free text, which could pass cards."""

from django.utils.translation import gettext_lazy as _

PHRASES = {
    "hello": _("Hello!"),
    "good_luck": _("Good luck!"),
    "well_played": _("Well played!"),
    "good_game": _("Good game!"),
    "thanks": _("Thank you!"),
    "goodbye": _("Goodbye!"),
}
