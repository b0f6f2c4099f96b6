"""A duel as the API and the sockets give it. `visibility` fills these in."""

from typing import Annotated, Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from games import models
from games.rules import Figure


def _one_of(*values: str) -> Any:
    """These values come from the models as plain text, so `Literal` could not be checked."""
    return Field(json_schema_extra={"enum": list(values)})


PlayerKind = Annotated[str, _one_of(*models.Kind.values)]
DuelState = Annotated[str, _one_of(*models.DuelState.values)]
RunState = Annotated[str, _one_of(*models.RunState.values, "sealed")]
Outcome = Annotated[str, _one_of(*models.Outcome.values)]
UnratedReason = Annotated[str, _one_of("outage", "ban", "restore", "moderation")]
Moment = Annotated[str, Field(json_schema_extra={"format": "date-time"})]


class Line(TypedDict):
    cells: list[str]
    figure: Figure
    points: int


class Move(TypedDict):
    n: Annotated[int, Field(description="Counts cards from 0")]
    card: str
    cell: str
    ms: Annotated[int, Field(description="Since the start of the run")]
    points: int
    multiplier: Annotated[int, Field(description="How many of the lines hold a figure")]
    lines: list[Line]
    missed: Annotated[bool, Field(description="Placed by the server, at the end of its call")]


class Placement(Move):
    seat: int
    player: str
    score: int
    next_card: str | None
    ms_left: int
    previews: NotRequired[
        Annotated[dict[str, int], Field(description="What the next card would earn, by cell")]
    ]


class Run(TypedDict):
    """What the viewer may not see is null."""

    seat: int
    player: str
    kind: PlayerKind
    active: Annotated[bool, Field(description="False once the player is banned or deleted")]
    rating: Annotated[int, Field(description="The player's rating today")]
    provisional: bool
    rating_before: Annotated[int | None, Field(description="What `rating_change` was added to")]
    rating_change: int | None
    phrase: str | None
    state: RunState
    away: Annotated[bool, Field(description="In a called round: nobody waits for this player")]
    placed: int | None
    ms_left: int | None
    score: int | None
    card: str | None
    board: dict[str, str] | None
    moves: list[Move] | None
    previews: dict[str, int] | None


class Call(TypedDict):
    n: Annotated[int, Field(description="The last card called, counted from 0")]
    ms_left: int
    seconds: Annotated[int, Field(description="The time for a card")]
    paused: bool
    version: Annotated[int, Field(description="Grows with each call, pause and change of time")]


class Duel(TypedDict):
    id: str
    state: DuelState
    outcome: Outcome | None
    winner: str | None
    winner_seat: int | None
    my_seat: int | None
    commitment: str
    seed: Annotated[str | None, Field(description="Null until the deal is revealed")]
    rated: bool
    unrated_reason: UnratedReason | None
    max_rating: int | None
    invited: str | None
    friend: bool
    house: int | None
    round: Annotated[str | None, Field(description="The round that this is an entry in")]
    call: Annotated[Call | None, Field(description="Null unless it is being played, as called")]
    rematch: str | None
    seconds: int
    expires_at: Moment
    start_by: Moment | None
    ended_at: Moment | None
    runs: list[Run]


class Practice(TypedDict):
    seed: Annotated[str | None, Field(description="Null only for the retry of a sealed duel")]
    placed: int
    score: int
    card: str | None
    board: dict[str, str]
    moves: list[Move]
    previews: dict[str, int]
