"""A tournament, its standings and its broadcast, as the API and the socket give them."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from games.duels.shapes import Moment, PlayerKind
from lobby.tournaments import models, paces

State = Annotated[str, Field(json_schema_extra={"enum": [*models.State.values]})]
Ending = Annotated[str, Field(json_schema_extra={"enum": [*models.Ending.values]})]
Pace = Annotated[str, Field(json_schema_extra={"enum": [*paces.PACES]})]
RoundState = Annotated[str, Field(json_schema_extra={"enum": [*models.RoundState.values]})]
ClosesAt = Annotated[Moment | None, Field(description="In own time, no run starts after this")]
Name = Annotated[str, Field(description="The name that a guest has chosen, or else `player`")]


class TournamentRound(TypedDict):
    id: str
    number: Annotated[int, Field(description="From 1. A void round is played again under it")]
    state: RoundState
    starts_at: Moment | None
    closes_at: ClosesAt
    commitment: str
    seed: Annotated[str | None, Field(description="Null until the round is revealed")]


class Tournament(TypedDict):
    id: str
    name: str
    state: State
    ending: Ending | None
    organiser: str
    club: str | None
    members_only: bool
    pace: Pace
    pause_seconds: int
    card_seconds: Annotated[int, Field(description="The time to place a card that is called")]
    open_minutes: Annotated[int, Field(description="How long it stays open in own time")]
    starts_at: Moment | None
    closes_at: ClosesAt
    challenge: bool
    held: bool
    players: Annotated[int, Field(description="How many have entered and not withdrawn")]
    entered: bool
    my_duel: Annotated[str | None, Field(description="My entry in the round being played")]
    rounds: list[TournamentRound]


class TournamentStanding(TypedDict):
    rank: Annotated[int | None, Field(description="Null for a bot")]
    player: str
    name: Name
    kind: PlayerKind
    points: float
    total: int
    scores: Annotated[list[int | None], Field(description="Null for a round not played")]
    round_points: list[float]


class LiveRun(TypedDict):
    """Its score and board are those at the frontier."""

    player: str
    name: Name
    kind: PlayerKind
    placed: int
    playing: bool
    score: int
    board: dict[str, str]


class Live(TypedDict):
    round: str
    frontier: Annotated[int, Field(description="How many moves of each run are public")]
    card: Annotated[str | None, Field(description="In a called round, the one being placed")]
    players: int
    playing: int
    slowest: Annotated[list[str], Field(description="Up to three players who hold the frontier")]
    runs: Annotated[list[LiveRun], Field(description="The leading 20")]
