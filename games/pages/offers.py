"""What a table offers its viewer. A button is shown only if pressing it can work."""

from typing import Any

from games.core import guest_names
from games.core.refusals import Refusal
from games.duels import seating
from games.duels.rematch import on_offer
from games.duels.shapes import Duel
from games.duels.snapshot import Snapshot
from games.house.levels import LEVELS
from games.models import Kind, Player


def context(loaded: Snapshot, duel: Duel, viewer: Player | None) -> dict[str, Any]:
    seat = duel["my_seat"]
    others = [run for run in duel["runs"] if run["seat"] != seat and run["kind"] != Kind.HOUSE]
    # An invitation is offered after the duel, or to someone who finds the seat gone.
    blocked = set()
    if viewer and (loaded.is_over or seat is None):
        blocked = set(viewer.blocks.values_list("blocked__name", flat=True))
    reachable = [run for run in others if run["active"] and run["player"] not in blocked]
    can_rematch = seat is not None and bool(reachable)
    won = seat is not None and seat == duel["winner_seat"]
    return {
        "others": others,
        "reachable": reachable,
        "can_rematch": can_rematch,
        "rematch": on_offer(loaded) if can_rematch else None,
        "can_challenge": seat is None and not duel["round"] and duel["runs"][0] in reachable,
        "next_level": LEVELS.get(duel["house"] + 1) if won and duel["house"] else None,
        "refusal": _why_not_sit(loaded, viewer),
        "is_invited": viewer is not None and viewer.name == duel["invited"],
        "offers_sign_in": _may_be_the_invitee(duel, viewer),
    }


def _may_be_the_invitee(duel: Duel, viewer: Player | None) -> bool:
    """A mail app opens links in a browser of its own, where nobody is signed in."""
    if not duel["invited"] or duel["invited"].startswith(guest_names.PREFIX):
        return False
    return viewer is None or viewer.is_guest


def _why_not_sit(duel: Snapshot, viewer: Player | None) -> Refusal | None:
    """Signing up is no help to someone who would then be above the maximum."""
    why = seating.why_not_sit(duel, viewer)
    if why and why.code == "registered_only":
        return seating.why_not_qualified(viewer, rated=False, max_rating=duel.max_rating) or why
    return why
