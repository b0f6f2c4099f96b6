"""The shapes that the lobby's routes share, and how each is filled."""

from datetime import datetime
from typing import Generic, Literal, TypeVar

from django.http import HttpRequest, HttpResponse
from django.utils.http import urlencode
from pydantic import BaseModel, Field

from games.api.base import answer
from games.api.schemas import Outcome, PlayerKind
from games.models import Player
from games.visibility import Json
from lobby.entries import Entry

T = TypeVar("T")


class Page(BaseModel, Generic[T]):
    items: list[T]
    next: str | None = Field(description="The URL of the next page")


class Done(BaseModel):
    """An empty object."""


class Named(BaseModel):
    name: str
    kind: PlayerKind
    rating: int
    provisional: bool


class ListedRun(BaseModel):
    seat: int
    player: str
    state: Literal["waiting", "playing", "done", "sealed"]
    score: int | None
    rating_change: int | None


class ListedDuel(BaseModel):
    id: str
    outcome: Outcome | None
    winner_seat: int | None
    rated: bool
    house: int | None
    ended_at: datetime | None
    runs: list[ListedRun]


def page(request: HttpRequest, items: list[Json], after: str | None = None) -> HttpResponse:
    following = after and request.build_absolute_uri(f"?{urlencode({'after': after})}")
    return answer({"items": items, "next": following})


def named(player: Player) -> Json:
    strength = player.strength
    return {
        "name": player.name,
        "kind": player.kind,
        "rating": strength.shown,
        "provisional": strength.provisional,
    }


def listed(duel: Entry) -> Json:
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
