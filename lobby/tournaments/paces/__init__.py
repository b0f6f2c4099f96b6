"""A tournament's pace decides when its rounds are played, and what its buttons do."""

from django.utils.translation import gettext_noop as _

from games.core.refusals import Refusal
from lobby.tournaments.models import Paced, Tournament
from lobby.tournaments.paces.base import Pace
from lobby.tournaments.paces.together import Together

__all__ = ["PACES", "Pace", "check", "pace_of"]

# The forms offer them in this order, and propose the first.
PACES: dict[str, type[Pace]] = {
    "together": Together,
}


def pace_of(tournament: Tournament) -> Pace:
    return PACES[tournament.pace](tournament)


def check(paced: Paced) -> None:
    if paced.pace not in PACES:
        raise Refusal("invalid", _("Choose a pace among: %(names)s."), names=", ".join(PACES))
    PACES[paced.pace].check(paced)
