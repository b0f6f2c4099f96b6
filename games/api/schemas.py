"""The shapes of answers, for the OpenAPI description. `games.visibility` builds them."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from games.rules import Figure

PlayerKind = Literal["guest", "registered", "bot", "house"]
Outcome = Literal["win", "draw", "forfeit", "void", "cancelled", "expired"]


class Line(BaseModel):
    cells: list[str]
    figure: Figure
    points: int


class Move(BaseModel):
    n: int = Field(description="Counts cards from 0")
    card: str
    cell: str
    ms: int = Field(description="Since the start of the run")
    points: int
    multiplier: int = Field(description="How many of the lines hold a figure")
    lines: list[Line]


class Placement(Move):
    seat: int
    player: str
    score: int
    next_card: str | None
    ms_left: int
    previews: dict[str, int] = Field(description="What the next card would earn, by cell")


class Run(BaseModel):
    """What the viewer may not see is null."""

    seat: int
    player: str
    kind: PlayerKind
    rating: int
    provisional: bool
    rating_change: int | None
    phrase: str | None
    state: Literal["waiting", "playing", "done", "sealed"]
    placed: int | None
    ms_left: int | None
    score: int | None
    card: str | None
    board: dict[str, str] | None
    moves: list[Move] | None
    previews: dict[str, int] | None


class Duel(BaseModel):
    id: str
    state: Literal["open", "playing", "over"]
    outcome: Outcome | None
    winner: str | None
    winner_seat: int | None
    my_seat: int | None
    commitment: str
    seed: str | None
    rated: bool
    unrated_reason: Literal["outage"] | None
    max_rating: int | None
    invited: str | None
    friend: bool
    house: int | None
    rematch: str | None
    seconds: int
    expires_at: datetime
    start_by: datetime | None
    ended_at: datetime | None
    runs: list[Run]


class RecordedMove(BaseModel):
    cell: str
    ms: int


class RecordedRun(BaseModel):
    seat: int
    player: str
    score: int
    moves: list[RecordedMove]


class Record(BaseModel):
    format: Literal[1]
    id: str
    seed: str
    commitment: str
    seconds: int
    outcome: Outcome
    runs: list[RecordedRun]


class ReviewedMove(BaseModel):
    n: int
    cell: str
    best: str
    loss: float
    expected: float
    losses: dict[str, float]


class ReviewedRun(BaseModel):
    seat: int
    player: str
    loss: float
    moves: list[ReviewedMove]


class Review(BaseModel):
    runs: list[ReviewedRun]
    house_score: int = Field(description="What level 5 scores on the same deal")


class Computing(BaseModel):
    state: Literal["computing"]


class NewToken(BaseModel):
    name: str
    token: str


class Me(BaseModel):
    name: str
    duels: list[Duel]


class Player(BaseModel):
    name: str
    kind: PlayerKind
    rating: int
    deviation: float
    provisional: bool
    wins: int
    losses: int
    draws: int
    house_beaten: int = Field(description="The highest level of the house beaten, or 0")


class Practice(BaseModel):
    seed: str
    placed: int
    score: int
    card: str | None
    board: dict[str, str]
    moves: list[Move]
    previews: dict[str, int]


class Hint(BaseModel):
    cell: str
    losses: dict[str, float]
