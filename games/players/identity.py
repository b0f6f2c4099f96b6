"""Who is asking: by session cookie or by token, for pages, the API and sockets alike."""

from functools import partial
from hashlib import sha256
from typing import NamedTuple

from django.conf import settings
from django.contrib import auth
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils.translation import gettext_noop as _

from games import players
from games.core import names, rates
from games.core.refusals import Refusal
from games.models import FormerName, Player
from games.players import sessions

# Sent with `guest` and `account`, when the holder of one's token gives the other's password.
token_exchanged = Signal()


class Credential(NamedTuple):
    """What a socket came with. It is kept, to be checked again when access changes."""

    authorization: str | None = None
    session_key: str | None = None

    def player(self) -> Player | None:
        if self.authorization is not None:
            return bearer(self.authorization)
        return sessions.player_of(sessions.Store(self.session_key))


def bearer(authorization: str) -> Player:
    """The owner of the token in this header. A bad one is refused, even for public reads."""
    scheme, __, token = authorization.partition(" ")
    if scheme.lower() == "bearer" and (player := players.by_token(token.strip())):
        return player
    raise Refusal("unauthorized", _("That token is not valid."))


def viewer(request: HttpRequest) -> Player | None:
    """The player of this session, if any. Looking makes nobody a player."""
    return request.user if isinstance(request.user, Player) else None


def ban_of(request: HttpRequest) -> Refusal | None:
    """Why this browser is no longer signed in, if its player has been banned."""
    if (player_id := request.session.get(auth.SESSION_KEY)) is None:
        return None
    player = Player.objects.filter(pk=player_id).first()
    return _banned() if player and player.is_banned else None


def require_own_key(request: HttpRequest) -> None:
    """Before giving access that lasts: a key that was handed over at a sign-up is about to end."""
    # Only the API, which sets `auth`, reads that header.
    has_token = "Authorization" in request.headers and hasattr(request, "auth")
    if not has_token and not sessions.owner_of(request.session):
        raise Refusal("forbidden", _("That page was out of date, so nothing was done. Try again."))


def player_or_new_guest(request: HttpRequest) -> Player:
    """The player of this session. A visitor who posts a form becomes a guest there and then."""
    if player := viewer(request):
        return player
    rates.spend("guests", rates.address(request))
    secret, once = request.META.get("CSRF_COOKIE"), request.POST.get("once")
    arrival = sha256(f"{secret}:{once}".encode()).hexdigest()[:32] if secret and once else None
    guest = players.new_guest(arrival)
    if not guest.is_active:
        raise Refusal("unauthorized")
    sessions.begin(request, guest)
    return guest


def sign_up(request: HttpRequest, name: str, password: str, guest: Player | None) -> Player:
    """Register. If that converts this browser's guest, its other tabs play on undisturbed."""
    rates.spend("accounts", rates.address(request))
    if guest is None or guest != viewer(request):
        return players.sign_up(name, password, guest)
    return players.sign_up(name, password, guest, partial(sessions.hand_over, request))


def check_password(request: HttpRequest, name: str, password: str) -> Player:
    """The player with this name and password. Every way of signing in counts against one rate."""
    address = rates.address(request)
    attempt = (address, names.fold(name))
    rates.spend("sign_ins", address)
    # Counted first and given back if right, so that guesses sent together are counted too.
    rates.spend("wrong_passwords", attempt)
    owner = Player.objects.named(name).first()
    if owner and owner.is_banned:
        raise _banned() if owner.check_password(password) else _no_match()
    player = auth.authenticate(request, username=name, password=password)
    if not isinstance(player, Player):
        # Told only to someone who knows the password.
        renamed = FormerName.objects.owner_of(name)
        if renamed and renamed != owner and renamed.check_password(password):
            text = _("This account is now called %(name)s. Sign in with that name.")
            raise Refusal("unauthorized", text, name=renamed.name)
        raise _no_match()
    rates.refund("wrong_passwords", attempt)
    return player


def _no_match() -> Refusal:
    return Refusal("unauthorized", _("That name and password do not match."))


def _banned() -> Refusal:
    if settings.SITE_CONTACT:
        text = _("A moderator has banned this account. To ask why, contact %(contact)s.")
        return Refusal("unauthorized", text, contact=settings.SITE_CONTACT)
    return Refusal("unauthorized", _("A moderator has banned this account."))
