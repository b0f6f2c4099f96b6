"""A player's history and figures, and the leaderboards."""

from datetime import datetime
from typing import Annotated

from django.http import HttpRequest
from pydantic import Field
from typing_extensions import TypedDict

from games import players
from games.api.base import anyone, caller, me, signed_in
from games.api.lists import Page, page
from games.api.routes import Router
from lobby.common.shapes import ListedDuel, Named, listed, named
from lobby.profiles import people, progress, standing
from lobby.profiles.history import duels_of

router = Router(tags=["standing"], auth=anyone)


class Tally(TypedDict):
    wins: int
    losses: int
    draws: int


class RatingPoint(TypedDict):
    at: datetime
    before: int
    after: int


class Statistics(TypedDict):
    runs: int
    best: int | None
    mean: int | None
    figures: dict[str, int]
    ratings: Annotated[
        list[RatingPoint], Field(description="The last 100 rated duels, oldest first")
    ]
    my_record: Annotated[
        Tally | None, Field(description="The caller's results against this player")
    ]


class BestScore(TypedDict):
    player: str
    score: int
    duel: str


class Leaderboards(TypedDict):
    rating: list[Named]
    provisional: Annotated[list[Named], Field(description="The best ratings not yet settled")]
    week: list[BestScore]
    all_time: list[BestScore]


class EndedRun(TypedDict):
    duel: str
    score: int
    luck: Annotated[float | None, Field(description="Null until it is known")]
    ended_at: datetime


class Strength(TypedDict):
    value: int
    low: int
    high: int


class Progress(TypedDict):
    runs: int
    best: int | None
    form: Annotated[int | None, Field(description="The mean of the last 20 scores")]
    strength: Annotated[
        Strength | None,
        Field(description="The mean score to expect, with its 95% interval, from the last 20 runs"),
    ]
    items: list[EndedRun]
    next: Annotated[str | None, Field(description="The URL of the next page")]


@router.get("/me/progress", auth=signed_in, operation_id="lobby_api_standing_my_progress")
def my_progress(request: HttpRequest, after: str = "") -> Progress:
    """The caller's ended runs with a card placed, newest first. Sealed ones count too."""
    player = me(request)
    summary, found = progress.summary(player), progress.runs(player, after)
    items = [
        EndedRun(duel=duel.id, score=own.score, luck=luck, ended_at=own.ended_at)
        for (duel, own, __), luck in found.items
        if own and own.score is not None and own.ended_at
    ]
    strength = None
    if scores := progress.last_scores(player):
        value, low, high = map(int, progress.strength_after(scores))
        strength = Strength(value=value, low=low, high=high)
    return {
        "runs": summary.runs,
        "best": summary.best,
        "form": progress.form_after(scores) if scores else None,
        "strength": strength,
        **page(request, items, found.next),
    }


@router.get("/players/{name}/duels", operation_id="lobby_api_standing_history")
def history(request: HttpRequest, name: str, after: str = "") -> Page[ListedDuel]:
    """The player's duels that have a result, newest first."""
    sides = duels_of(players.find(name), after)
    return page(request, [listed(side.duel) for side in sides.items], sides.next)


@router.get("/players/{name}/statistics", operation_id="lobby_api_standing_statistics")
def statistics(request: HttpRequest, name: str) -> Statistics:
    """A player's scores, figures and ratings, from finished duels alone."""
    player = players.find(name)
    totals, record = standing.totals_of(player), standing.record(caller(request), player)
    return {
        "runs": totals.runs,
        "best": totals.best if totals.runs else None,
        "mean": totals.mean,
        "figures": totals.figures,
        "ratings": [
            {"at": at, "before": before, "after": after}
            for at, before, after in standing.ratings(player)
        ],
        "my_record": Tally(wins=record.wins, losses=record.losses, draws=record.draws)
        if record
        else None,
    }


@router.get("/leaderboards", operation_id="lobby_api_standing_leaderboards")
def leaderboards(request: HttpRequest) -> Leaderboards:
    """The best ratings, and the best scores of the week and of all time."""
    ratings = standing.best_ratings()
    return {
        "rating": [named(player) for player in ratings.settled],
        "provisional": [named(player) for player in ratings.provisional],
        "week": _scores(standing.best_scores_of_the_week()),
        "all_time": _scores(standing.best_scores_ever()),
    }


def _scores(rows: list[standing.BestScore]) -> list[BestScore]:
    return [{"player": row.player.name, "score": row.score, "duel": row.duel} for row in rows]


@router.get("/online", tags=["lobby"], operation_id="lobby_api_tables_who_is_here")
def who_is_here(request: HttpRequest) -> Page[Named]:
    """Up to 50 of the players online, strongest first."""
    return page(request, [named(player) for player in people.here(50).players])


@router.get("/names", tags=["lobby"], operation_id="lobby_api_tables_complete_name")
def complete_name(request: HttpRequest, prefix: str) -> Page[Named]:
    """Up to 10 players whose name starts so, whatever the case and accents, less those I block."""
    return page(request, [named(player) for player in people.suggested(prefix, caller(request))])
