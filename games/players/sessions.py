"""A browser's session. A guest has nothing else, so only signing out or in may end one."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from games.core.storage import writing
from games.models import Player

RENEW_AFTER = timedelta(days=1)
# How long a guest's key outlives their sign-up, for the requests that are already on their way.
HANDOVER = timedelta(seconds=30)

_KEY = re.compile("[a-z0-9]{32}")
_MOST_KEYS = 20
_SUCCESSOR = "successor"


class Store(SessionStore):
    """Django's sessions, which also know when they expire."""

    # Django signs a session with its class's name, and stored sessions must keep opening.
    key_salt = "django.contrib.sessions.SessionStore"
    expires_at: datetime | None = None

    def _get_session_from_db(self) -> Session | None:
        row = Session.objects.filter(pk=self.session_key, expire_date__gt=timezone.now()).first()
        if row is None:
            self._session_key = None  # As Django does, so that an unknown key is never stored.
        self.expires_at = row.expire_date if row else None
        return row

    def renew(self) -> bool:
        """Give it its whole life again, at most once a day. Its data is left alone."""
        full = timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE)
        if self.expires_at is None or self.expires_at > full - RENEW_AFTER:
            return False
        with writing():
            unchanged = Session.objects.filter(pk=self.session_key, expire_date=self.expires_at)
            return bool(unchanged.update(expire_date=full))


def cookie_name(host: str) -> str:
    """Browsers share a host's cookies between its ports, so each port has a name of its own."""
    port = split_domain_port(host)[1]
    return f"{settings.SESSION_COOKIE_NAME}_{port}" if port else settings.SESSION_COOKIE_NAME


def keys_in(cookies: Mapping[str, str], host: str) -> tuple[str, ...]:
    """The keys that may be ours, likeliest first. The site may once have had another port."""
    usual = settings.SESSION_COOKIE_NAME
    others = (key for name, key in cookies.items() if name.partition("_")[0] == usual)
    keys = dict.fromkeys([cookies.get(cookie_name(host), ""), *others])
    return tuple(filter(_KEY.fullmatch, keys))[:_MOST_KEYS]


def among(keys: tuple[str, ...]) -> Store:
    """The session of the first key that is ours."""
    if len(keys) > 1:
        stored = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
        ours = set(stored.values_list("pk", flat=True))
        keys = tuple(key for key in keys if key in ours)
    return Store(keys[0] if keys else None)


def player_of(session: SessionBase) -> Player | None:
    """Unlike Django's `get_user`, it never deletes a session that does not match."""
    if player := _vouched_for(session):
        return player
    if auth.SESSION_KEY in session:
        # The player may have signed up between the reading of the session and that of their row.
        session = Store(session.session_key)
    return _vouched_for(Store(session[_SUCCESSOR])) if _SUCCESSOR in session else None


def begin(request: HttpRequest, player: Player) -> None:
    """Sign in. The CSRF secret stays, since the forms in the browser's other tabs hold it."""
    secret = request.META.get("CSRF_COOKIE")
    if _SUCCESSOR in request.session:
        request.session.flush()
    auth.login(request, player)
    if secret:
        request.META["CSRF_COOKIE"] = secret


def change_key(request: HttpRequest, player: Player, *, hand_over: bool = False) -> None:
    """Go on under a new key after a new password. The old key ends, or leads here for a moment."""
    old, new = Session.objects.filter(pk=request.session.session_key), Store()
    new[auth.SESSION_KEY] = str(player.pk)
    new[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    new[auth.HASH_SESSION_KEY] = player.get_session_auth_hash()
    with writing():
        new.create()
        if hand_over:
            pointer = new.encode({_SUCCESSOR: new.session_key})
            old.update(session_data=pointer, expire_date=timezone.now() + HANDOVER)
        else:
            old.delete()
    request.session = new


def _vouched_for(session: SessionBase) -> Player | None:
    if auth.SESSION_KEY not in session:
        return None
    if not (player := Player.objects.filter(pk=session[auth.SESSION_KEY], is_active=True).first()):
        return None
    proof = session.get(auth.HASH_SESSION_KEY, "")
    return player if constant_time_compare(proof, player.get_session_auth_hash()) else None
