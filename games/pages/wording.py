"""The names that players read for the figures."""

from django.utils.translation import gettext_lazy as _

from games.rules import Figure

FIGURE_NAMES = {
    Figure.NOTHING: _("No figure"),
    Figure.PAIR: _("One pair"),
    Figure.TWO_PAIRS: _("Two pairs"),
    Figure.THREE_OF_A_KIND: _("Three of a kind"),
    Figure.FLUSH: _("Flush"),
    Figure.STRAIGHT: _("Straight"),
    Figure.FULL_HOUSE: _("Full house"),
    Figure.FOUR_OF_A_KIND: _("Four of a kind"),
    Figure.STRAIGHT_FLUSH: _("Straight flush"),
    Figure.FIVE_OF_A_KIND: _("Five of a kind"),
    Figure.ROYAL_FLUSH: _("Royal flush"),
}
