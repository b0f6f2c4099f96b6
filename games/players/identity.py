"""Who is asking: by session cookie or by token, for pages, the API and sockets alike."""

import re
from collections.abc import Mapping
from hashlib import sha256
from importlib import import_module
from typing import NamedTuple

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.translation import gettext_noop as _

from games import players
from games.core import names, rates
from games.core.refusals import Refusal
from games.models import Player

_KEY = re.compile("[a-z0-9]{32}")
_MOST_KEYS = 20


def cookie_name(host: str) -> str:
    """Browsers share a host's cookies between its ports, so each port has a name of its own."""
    port = split_domain_port(host)[1]
    return f"{settings.SESSION_COOKIE_NAME}_{port}" if port else settings.SESSION_COOKIE_NAME


def session_keys(cookies: Mapping[str, str], host: str) -> tuple[str, ...]:
    """The keys that may be ours, likeliest first. The site may once have had another port."""
    usual = settings.SESSION_COOKIE_NAME
    others = (key for name, key in cookies.items() if name.partition("_")[0] == usual)
    keys = dict.fromkeys([cookies.get(cookie_name(host), ""), *others])
    return tuple(filter(_KEY.fullmatch, keys))[:_MOST_KEYS]


class Credential(NamedTuple):
    """What a socket came with. It is kept, to be checked again when access changes."""

    authorization: str | None = None
    session_key: str | tuple[str, ...] | None = None

    def player(self) -> Player | None:
        if self.authorization is not None:
            return bearer(self.authorization)
        keys = (self.session_key,) if isinstance(self.session_key, str) else self.session_key
        for key in keys or ():
            request = HttpRequest()
            request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
            if isinstance(user := auth.get_user(request), Player):
                return user
        return None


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
