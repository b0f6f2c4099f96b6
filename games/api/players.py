"""Becoming a player, getting a token, and reading players."""

from typing import Annotated

from django.http import HttpRequest
from pydantic import Field
from typing_extensions import TypedDict

from games import models, players
from games.api.base import Body, anyone, caller, me, signed_in
from games.api.routes import Created, Router
from games.core import rates
from games.duels import shapes, snapshot
from games.duels.visibility import duel_as_seen
from games.players import identity

router = Router(tags=["players"], auth=anyone)


class Account(Body):
    name: str
    password: str


class NewToken(TypedDict):
    name: str
    token: str


class Me(TypedDict):
    name: str
    duels: list[shapes.Duel]


class Player(TypedDict):
    name: str
    kind: shapes.PlayerKind
    rating: int
    deviation: float
    provisional: bool
    wins: int
    losses: int
    draws: int
    house_beaten: Annotated[int, Field(description="The highest level of the house beaten, or 0")]


def with_new_token(player: models.Player) -> NewToken:
    return {"name": player.name, "token": players.new_token(player)}


@router.post("/guests")
def new_guest(request: HttpRequest) -> Created[NewToken]:
    """Become a guest, with a generated name."""
    rates.spend("guests", rates.address(request))
    return with_new_token(players.new_guest())


@router.post("/players")
def sign_up(request: HttpRequest, body: Account) -> Created[NewToken]:
    """Register. Sent by a guest, it converts that guest, duels included."""
    sender = caller(request)
    guest = sender if sender and sender.is_guest else None
    return with_new_token(identity.sign_up(request, body.name, body.password, guest))


@router.post("/tokens")
def new_token(request: HttpRequest, body: Account) -> Created[NewToken]:
    """Exchange a name and password for a token. Sent with a guest's, it brings that guest in."""
    player = identity.check_password(request, body.name, body.password)
    if "Authorization" in request.headers and (holder := caller(request)):
        identity.token_exchanged.send(models.Player, guest=holder, account=player)
    return with_new_token(player)


@router.get("/me", auth=signed_in)
def read_me(request: HttpRequest) -> Me:
    """The caller's name and unfinished duels, oldest first."""
    player = me(request)
    seats = player.unfinished_runs.order_by("pk")
    unfinished = snapshot.load_many(seats.values_list("duel_id", flat=True))
    return {"name": player.name, "duels": [duel_as_seen(d, player.pk) for d in unfinished]}


@router.get("/players/{name}")
def read_player(request: HttpRequest, name: str) -> Player:
    """A player's rating and tallies. They count friendly duels too, but none against the house."""
    player = players.find(name)
    strength = player.strength
    return {
        "name": player.name,
        "kind": player.kind,
        "rating": strength.shown,
        "deviation": round(strength.deviation, 2),
        "provisional": strength.provisional,
        "wins": player.wins,
        "losses": player.losses,
        "draws": player.draws,
        "house_beaten": player.house_beaten,
    }
