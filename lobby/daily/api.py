"""The daily deal."""

import datetime
from typing import Annotated

from django.http import HttpRequest
from pydantic import Field
from typing_extensions import TypedDict

from games.api.base import anyone, caller, caller_id, me, signed_in
from games.api.duels import shown
from games.api.routes import Router
from games.duels import shapes
from games.duels.revealed import public_seed
from games.duels.visibility import timestamp
from games.rounds import entries, standings
from lobby.daily import days, models, streaks

router = Router(tags=["daily"], auth=anyone)


class Day(TypedDict):
    date: datetime.date
    round: str
    closes_at: shapes.Moment
    commitment: str
    seed: Annotated[str | None, Field(description="Null until the deal is revealed")]
    players: Annotated[int, Field(description="How many have a rank")]
    my_duel: str | None
    streak: Annotated[int, Field(description="The caller's streak as it stands today")]


@router.get("/daily")
def today(request: HttpRequest) -> Day:
    """Today's deal."""
    return _day(request, days.today())


@router.post("/daily/enter", auth=signed_in)
def enter(request: HttpRequest) -> shapes.Duel:
    """Enter today's deal. It gives the same entry every time."""
    return shown(request, days.enter(me(request)))


@router.get("/daily/{date}")
def past_day(request: HttpRequest, date: str) -> Day:
    """The deal of a date, written YYYY-MM-DD."""
    return _day(request, days.find(date))


def _day(request: HttpRequest, day: models.Day) -> Day:
    return {
        "date": day.date,
        "round": day.round_id,
        "closes_at": timestamp(days.closing_time(day)),
        "commitment": day.round.commitment,
        "seed": public_seed(day.round),
        "players": standings.scores_of(day.round).total,
        "my_duel": entries.entry_of(day.round_id, caller_id(request)),
        "streak": streaks.streak(caller(request), days.today().date),
    }
