"""Who is asking: by session cookie or by token, for pages, the API and sockets alike."""

from hashlib import sha256
from importlib import import_module
from typing import NamedTuple

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest
from django.utils.translation import gettext_noop as _

from games import players
from games.core import names, rates
from games.core.refusals import Refusal
from games.models import Player


class Credential(NamedTuple):
    """What a socket came with. It is kept, to be checked again when access changes."""

    authorization: str | None = None
    session_key: str | None = None

    def player(self) -> Player | None:
        if self.authorization is not None:
            return bearer(self.authorization)
        if self.session_key is None:
            return None
        request = HttpRequest()
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(self.session_key)
        user = auth.get_user(request)
        return user if isinstance(user, Player) else None


def bearer(authorization: str) -> Player:
    """The owner of the token in this header. A bad one is refused, even for public reads."""
    scheme, __, token = authorization.partition(" ")
    if scheme.lower() == "bearer" and (player := players.by_token(token.strip())):
        return player
    raise Refusal("unauthorized", _("That token is not valid."))


def viewer(request: HttpRequest) -> Player | None:
    """The player of this session, if any. Looking makes nobody a player."""
    return request.user if isinstance(request.user, Player) else None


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
    auth.login(request, guest)
    if secret:
        # Signing in turns the CSRF secret over, which would break the forms in other tabs.
        request.META["CSRF_COOKIE"] = secret
    return guest


def check_password(request: HttpRequest, name: str, password: str) -> Player:
    """The player with this name and password. Every way of signing in counts against one rate."""
    address = rates.address(request)
    attempt = (address, names.fold(name))
    rates.spend("sign_ins", address)
    # Counted first and given back if right, so that guesses sent together are counted too.
    rates.spend("wrong_passwords", attempt)
    player = auth.authenticate(request, username=name, password=password)
    if not isinstance(player, Player):
        raise Refusal("unauthorized", _("That name and password do not match."))
    rates.refund("wrong_passwords", attempt)
    return player
