"""Making and finding players, and their API tokens."""

import secrets
from collections.abc import Callable
from hashlib import sha256

from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.utils.translation import get_language
from django.utils.translation import gettext_noop as _

from games.core import guest_names, names
from games.core.refusals import Refusal
from games.core.storage import writing
from games.house.levels import LEVELS, Level
from games.models import FormerName, Kind, Player, Token
from games.players import news

LONGEST_PASSWORD = 256
MAX_TOKENS = 50


def find(name: str) -> Player:
    if player := Player.objects.named(name).first():
        return player
    raise Refusal("not_found", _("No player has that name."))


def lock_all(ids: list[int]) -> dict[int, Player]:
    """These players read afresh and held until commit."""
    locked = Player.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")
    return {player.pk: player for player in locked}


def lock(player: Player) -> Player:
    """So that the player's limits are counted in turn, and a ban holds at once."""
    found = lock_all([player.pk]).get(player.pk)
    if found is None or not found.is_active:
        raise Refusal("unauthorized")
    return found


def new_guest(arrival: str | None = None) -> Player:
    """A new guest, or the one that the same `arrival` key has already made."""
    candidates = guest_names.candidates(get_language() or "en")
    while True:
        name = next(candidates)
        try:
            with writing():
                return Player.objects.create(
                    name=name, password=make_password(None), arrival=arrival
                )
        except IntegrityError:
            if arrival and (twin := Player.objects.filter(arrival=arrival).first()):
                return twin
            if not Player.objects.named(name).exists():
                raise


def house(level: int) -> Player:
    if level not in LEVELS:
        raise Refusal("invalid", _("The computer plays at levels 1 to 5."))
    defaults = {"kind": Kind.HOUSE, "password": make_password(None)}
    return Player.objects.get_or_create(name=house_name(LEVELS[level]), defaults=defaults)[0]


def house_name(level: Level) -> str:
    return f"house-{level.name}"


def sign_up(
    name: str,
    password: str,
    guest: Player | None = None,
    converted: Callable[[Player], None] | None = None,
) -> Player:
    """Register a new player, or turn this guest into one, duels and running clock included.

    `converted` is called in the transaction that gives the guest a password.
    """
    name = names.clean(name)
    if Player.objects.named(name).exists():
        raise Refusal("name_taken")
    check_new_password(password, Player(name=name))
    hashed = make_password(password)  # Slow, so before the transaction.
    try:
        with writing():
            player = lock(guest) if guest else Player()
            if not player.is_guest:
                raise Refusal("invalid", _("You already have an account."))
            if guest:
                FormerName.objects.keep(player)
            player.name, player.password, player.kind = name, hashed, Kind.REGISTERED
            player.arrival = None
            if guest:
                # Not by `save`, which would have the sockets of a run in play checked anew.
                fields = {"name": name, "key": names.fold(name), "password": hashed}
                Player.objects.filter(pk=player.pk).update(kind=player.kind, arrival=None, **fields)
                news.player_renamed(player.pk)
                if converted:
                    converted(player)
            else:
                player.save()
    except IntegrityError:
        raise Refusal("name_taken") from None
    return player


def check_new_password(password: str, player: Player) -> None:
    if len(password) > LONGEST_PASSWORD:
        raise Refusal("invalid", _("A password has at most 256 characters."))
    try:
        validate_password(password, player)
    except ValidationError as error:
        raise Refusal.worded("invalid", " ".join(error.messages)) from None


def digest(token: str) -> str:
    # A token is 256 random bits, so a fast hash is enough.
    return sha256(token.encode(errors="replace")).hexdigest()


def new_token(player: Player, label: str = "") -> str:
    """A token, shown this once. Beyond 50, the oldest is revoked."""
    token = "sp_" + secrets.token_urlsafe(32)
    with writing():
        Token.objects.create(player=player, digest=digest(token), label=label)
        if oldest := list(player.tokens.order_by("-pk").values_list("pk", flat=True)[MAX_TOKENS:]):
            Token.objects.filter(pk__in=oldest).delete()
            news.ACCESS.announce(player.pk)
    return token


def by_token(token: str) -> Player | None:
    return Player.objects.filter(tokens__digest=digest(token), is_active=True).first()
