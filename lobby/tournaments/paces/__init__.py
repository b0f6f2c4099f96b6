"""A tournament's pace decides when its rounds are played, and what its buttons do."""

from django.utils.translation import gettext_noop as _

from games.core.refusals import Refusal
from lobby.tournaments import models
from lobby.tournaments.models import Paced, Tournament
from lobby.tournaments.paces.base import Pace
from lobby.tournaments.paces.called import Called
from lobby.tournaments.paces.own_time import OwnTime
from lobby.tournaments.paces.together import Together

__all__ = ["PACES", "Pace", "check", "pace_of"]

# The forms offer them in this order, and propose the first.
PACES: dict[str, type[Pace]] = {
    "called": Called,
    "together": Together,
    "own_time": OwnTime,
}


def pace_of(tournament: Tournament) -> Pace:
    return PACES[tournament.pace](tournament)


def check(paced: Paced) -> None:
    if paced.pace not in PACES:
        raise Refusal("invalid", _("Choose a pace among: %(names)s."), names=", ".join(PACES))
    if not models.SHORTEST_PAUSE <= paced.pause_seconds <= models.LONGEST_PAUSE:
        raise Refusal("invalid", _("The pause lasts from 5 to 3,600 seconds."))
    if not models.SHORTEST_CARD <= paced.card_seconds <= models.LONGEST_CARD:
        raise Refusal("invalid", _("The time for a card is from 3 to 30 seconds."))
    if not models.SHORTEST_OPEN <= paced.open_minutes <= models.LONGEST_OPEN:
        raise Refusal("invalid", _("A tournament stays open from 1 to 44,640 minutes."))
