"""What other pages show of tournaments, and how points are written."""

import math
from typing import Any

from django import template
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.duels.shapes import Duel
from games.models import Kind, Player
from games.pages.wording import FIGURE_NAMES
from lobby.tournaments import listing
from lobby.tournaments.models import Entrant, Tournament, TournamentRound
from lobby.tournaments.progress import Progress

register = template.Library()


@register.filter
def points(value: float) -> str:
    """As a scorer writes them: 3, 1½, ½."""
    whole = int(value)
    return str(whole) if value == whole else f"{whole or ''}½"


@register.filter
def size(change: int) -> int:
    return abs(change)


@register.filter
def entrant_name(name: str, round_id: str | None) -> str:
    """The name that a guest goes by in this round's tournament, marked as a guest's."""
    if not (round_id and name.startswith("guest-")):
        return name
    named = Entrant.objects.filter(player__name=name, player__kind=Kind.GUEST).exclude(alias="")
    entrant = named.filter(tournament__rounds__round=round_id).first()
    return _("%(name)s (guest)") % {"name": entrant.alias} if entrant else name


@register.simple_tag
def tournament_places(player: Player) -> list[listing.Place]:
    return listing.places_of(player)


@register.simple_tag
def tournaments_summoning(user: Any) -> list[str]:
    return listing.summoning(user) if isinstance(user, Player) else []


@register.simple_tag
def tournament_round_of(duel: Duel) -> TournamentRound | None:
    rounds = TournamentRound.objects.select_related("tournament")
    return rounds.filter(round=duel["round"]).first() if duel["round"] else None


@register.filter
def whole(value: float) -> int:
    """The number whose plural the points take. Where 0 is singular, as in French, so is 1½."""
    if ngettext("point", "points", 0) == ngettext("point", "points", 1):
        return int(value)
    return math.ceil(value)


@register.simple_tag
def figure_names() -> dict[str, str]:
    return {figure.value: str(name) for figure, name in FIGURE_NAMES.items()}


@register.simple_tag
def progress_in(tournament: Tournament, user: Any) -> Progress:
    return Progress(tournament, user if isinstance(user, Player) else None)
