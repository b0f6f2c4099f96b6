"""Becoming a player, getting a token, and reading players."""

from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from ninja import Router

from games import identity, players, rates, snapshot
from games.api import schemas
from games.api.base import Body, answer, answers, anyone, caller, me, signed_in
from games.models import Player
from games.visibility import duel_as_seen

router = Router(tags=["players"], auth=anyone)
A_TOKEN = answers(schemas.NewToken, 201)


class Account(Body):
    name: str
    password: str


def with_new_token(player: Player) -> HttpResponse:
    return answer({"name": player.name, "token": players.new_token(player)}, 201)


@router.post("/guests", response=A_TOKEN)
def new_guest(request: HttpRequest) -> HttpResponse:
    """Become a guest, with a generated name."""
    rates.spend("guests", rates.address(request))
    return with_new_token(players.new_guest())


@router.post("/players", response=A_TOKEN)
def sign_up(request: HttpRequest, body: Account) -> HttpResponse:
    """Register. Sent by a guest, it converts that guest, duels included."""
    rates.spend("accounts", rates.address(request))
    sender = caller(request)
    guest = sender if sender and sender.is_guest else None
    player = players.sign_up(body.name, body.password, guest)
    if guest and guest == identity.viewer(request):
        update_session_auth_hash(request, player)
    return with_new_token(player)


@router.post("/tokens", response=A_TOKEN)
def new_token(request: HttpRequest, body: Account) -> HttpResponse:
    """Exchange a name and password for a token."""
    return with_new_token(identity.check_password(request, body.name, body.password))


@router.get("/me", response=answers(schemas.Me), auth=signed_in)
def read_me(request: HttpRequest) -> HttpResponse:
    """The caller's name and unfinished duels, oldest first."""
    player = me(request)
    seats = player.unfinished_runs.order_by("pk")
    unfinished = snapshot.load_many(seats.values_list("duel_id", flat=True))
    return answer({"name": player.name, "duels": [duel_as_seen(d, player.pk) for d in unfinished]})


@router.get("/players/{name}", response=answers(schemas.Player))
def read_player(request: HttpRequest, name: str) -> HttpResponse:
    """A player's rating and tallies. They count friendly duels too, but none against the house."""
    player = players.find(name)
    strength = player.strength
    return answer(
        {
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
    )
