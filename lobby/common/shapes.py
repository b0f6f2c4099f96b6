"""The shapes that the lobby's routes share, and how each is filled."""

from datetime import datetime
from typing import TYPE_CHECKING, Literal

from django.conf import settings
from typing_extensions import TypedDict

from games.duels.shapes import Outcome, PlayerKind, RunState
from games.models import Player
from lobby.common.listing import DuelRow

if TYPE_CHECKING:
    Language = str
else:
    Language = Literal[*dict(settings.LANGUAGES)]


class Done(TypedDict):
    """An empty object."""


class Named(TypedDict):
    name: str
    kind: PlayerKind
    rating: int
    provisional: bool


class ListedRun(TypedDict):
    seat: int
    player: str
    state: RunState
    score: int | None
    rating_change: int | None


class ListedDuel(TypedDict):
    id: str
    outcome: Outcome | None
    winner_seat: int | None
    rated: bool
    house: int | None
    ended_at: datetime | None
    runs: list[ListedRun]


def named(player: Player) -> Named:
    strength = player.strength
    return {
        "name": player.name,
        "kind": player.kind,
        "rating": strength.shown,
        "provisional": strength.provisional,
    }


def listed(duel: DuelRow) -> ListedDuel:
    return {
        "id": duel.id,
        "outcome": duel.outcome or None,
        "winner_seat": next((run.seat for run in duel.runs if run.won), None),
        "rated": duel.rated,
        "house": duel.house,
        "ended_at": duel.ended_at,
        "runs": [
            {
                "seat": run.seat,
                "player": run.player.name,
                "state": run.state,
                "score": run.score,
                "rating_change": run.rating_change,
            }
            for run in duel.runs
        ],
    }
