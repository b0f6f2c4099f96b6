"""What the coach answers, in the API and to its pages."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

Luck = Annotated[
    float | None,
    Field(description="The points that the cards gave or, if negative, cost. Null until known"),
]


class Why(TypedDict):
    kind: str
    text: Annotated[str, Field(description="A sentence or two, in the reader's language")]
    lines: Annotated[list[list[str]], Field(description="The cells of each line in question")]
    lesson: Annotated[str | None, Field(description="The slug of the lesson that teaches it")]


class ReviewedMove(TypedDict):
    n: int
    cell: str
    best: str
    loss: float
    expected: float
    losses: dict[str, float]
    why: Annotated[Why | None, Field(description="Null unless the move was costly")]


class Fault(TypedDict):
    text: str
    lesson: str
    moves: Annotated[list[int], Field(description="The `n` of each move that shows it")]


class Verdict(TypedDict):
    text: str
    faults: Annotated[list[Fault], Field(description="At most two, the costlier first")]


class ReviewedRun(TypedDict):
    seat: int
    player: str
    loss: float
    luck: Luck
    moves: list[ReviewedMove]
    verdict: Verdict


class Review(TypedDict):
    runs: list[ReviewedRun]
    house_score: Annotated[int, Field(description="What level 5 scores on the same deal")]


class LevelScore(TypedDict):
    level: int
    score: int


class Debrief(TypedDict):
    score: int
    luck: Luck
    card_luck: Annotated[list[float], Field(description="The luck of each card that was placed")]
    par: Annotated[list[LevelScore], Field(description="What each level scores on the same deal")]
    moves: list[ReviewedMove]
    verdict: Verdict
    can_retry: Annotated[bool, Field(description="Whether the deal can be practised yet")]


class Hint(TypedDict):
    cell: str
    losses: dict[str, float]
    why: Why
