"""What a listed table offers its viewer. static/lobby/offers.js does the same for pushed rows."""

from games.core import glicko
from games.core.objects import Json
from games.duels import seating
from games.models import Kind, Player
from lobby.common.listing import DuelRow

CODES = ("accept", "own_table", "not_invited", "registered_only", "too_strong")


def offer(table: DuelRow, viewer: Player | None) -> str:
    """The code of the refusal that accepting would meet, or "accept"."""
    if viewer == table.opener:
        return "own_table"
    refusal = seating.why_not_welcome(
        viewer, table.opener.kind, table.invited.pk if table.invited else None
    ) or seating.why_not_qualified(viewer, rated=table.rated, max_rating=table.max_rating)
    return refusal.code if refusal else "accept"


def viewer_facts(viewer: Player | None) -> Json:
    """All that the browser needs for that. A visitor would sit as a new guest."""
    if viewer is None:
        return {"id": None, "kind": Kind.GUEST.value, "rating": glicko.NEW.shown}
    return {"id": viewer.pk, "kind": viewer.kind, "rating": viewer.strength.shown}
