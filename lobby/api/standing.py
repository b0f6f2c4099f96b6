"""A player's history and figures, and the leaderboards."""

from datetime import datetime

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import BaseModel, Field

from games import players
from games.api.base import answer, answers, anyone, caller
from games.visibility import Json
from lobby import lists, standing
from lobby.api.shapes import ListedDuel, Named, Page, listed, named, page

router = Router(tags=["standing"], auth=anyone)


class Tally(BaseModel):
    wins: int
    losses: int
    draws: int


class RatingPoint(BaseModel):
    at: datetime
    before: int
    after: int


class Statistics(BaseModel):
    runs: int
    best: int | None
    mean: int | None
    figures: dict[str, int]
    ratings: list[RatingPoint] = Field(description="The last 100 rated duels, oldest first")
    my_record: Tally | None = Field(description="The caller's results against this player")


class BestScore(BaseModel):
    player: str
    score: int
    duel: str


class Leaderboards(BaseModel):
    rating: list[Named]
    week: list[BestScore]
    all_time: list[BestScore]


@router.get("/players/{name}/duels", response=answers(Page[ListedDuel]))
def history(request: HttpRequest, name: str, after: str = "") -> HttpResponse:
    """The player's duels that have a result, newest first."""
    sides = lists.history(players.find(name), after)
    return page(request, [listed(side.duel) for side in sides.items], sides.next)


@router.get("/players/{name}/statistics", response=answers(Statistics))
def statistics(request: HttpRequest, name: str) -> HttpResponse:
    """A player's scores, figures and ratings, from finished duels alone."""
    player = players.find(name)
    totals, record = standing.totals_of(player), standing.record(caller(request), player)
    return answer(
        {
            "runs": totals.runs,
            "best": totals.best if totals.runs else None,
            "mean": totals.mean,
            "figures": totals.figures,
            "ratings": [point._asdict() for point in standing.ratings(player)],
            "my_record": record._asdict() if record else None,
        }
    )


@router.get("/leaderboards", response=answers(Leaderboards))
def leaderboards(request: HttpRequest) -> HttpResponse:
    """The best ratings, and the best scores of the week and of all time."""
    return answer(
        {
            "rating": [named(player) for player in standing.best_ratings()],
            "week": _scores(standing.best_scores_of_the_week()),
            "all_time": _scores(standing.best_scores_ever()),
        }
    )


def _scores(rows: list[standing.BestScore]) -> list[Json]:
    return [{"player": row.player.name, "score": row.score, "duel": row.duel} for row in rows]
