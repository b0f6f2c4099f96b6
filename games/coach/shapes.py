"""What the coach answers, in the API and to its pages."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict


class Why(TypedDict):
    kind: str
    text: str


class ReviewedMove(TypedDict):
    n: int
    cell: str
    best: str
    loss: float
    expected: float
    losses: dict[str, float]
    why: Why | None


class ReviewedRun(TypedDict):
    seat: int
    player: str
    loss: float
    moves: list[ReviewedMove]


class Review(TypedDict):
    runs: list[ReviewedRun]
    house_score: Annotated[int, Field(description="What level 5 scores on the same deal")]


class LevelScore(TypedDict):
    level: int
    score: int


class Debrief(TypedDict):
    score: int
    par: Annotated[list[LevelScore], Field(description="What each level scores on the same deal")]
    moves: list[ReviewedMove]


class Hint(TypedDict):
    cell: str
    losses: dict[str, float]
