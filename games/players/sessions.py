"""A browser's session. A guest has nothing else, so only signing out or in may end one."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.middleware.csrf import rotate_token
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from games.core.storage import writing
from games.models import Player

RENEW_AFTER = timedelta(days=1)
# How long a guest's key outlives their signing up or in, for the requests already on their way.
HANDOVER = timedelta(seconds=30)

_SUCCESSOR = "successor"


class Store(SessionStore):
    """Django's sessions, which can be renewed without writing their data again."""

    # Django signs a session with its class's name, and stored sessions must keep opening.
    key_salt = "django.contrib.sessions.SessionStore"
    expires_at: datetime | None = None

    def _get_session_from_db(self) -> Session | None:
        row: Session | None = super()._get_session_from_db()  # type: ignore[misc]
        self.expires_at = row.expire_date if row else None
        return row

    def renew(self) -> bool:
        """Give it its whole life again, at most once a day."""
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


def key_in(cookies: Mapping[str, str], host: str) -> str | None:
    """This port's key, or else the usual one, so that a site can move to another port."""
    key = cookies.get(cookie_name(host)) or cookies.get(settings.SESSION_COOKIE_NAME, "")
    return key if key.isalnum() else None


def player_of(session: SessionBase) -> Player | None:
    """Unlike Django's `get_user`, it never deletes a session that does not match."""
    if player := owner_of(session):
        return player
    if auth.SESSION_KEY in session:
        # The player may have signed up between the reading of the session and that of their row.
        session = Store(session.session_key)
    return owner_of(Store(session[_SUCCESSOR])) if _SUCCESSOR in session else None


def owner_of(session: SessionBase) -> Player | None:
    """Who is signed in under this very key. Nobody owns one that was handed over."""
    if auth.SESSION_KEY not in session:
        return None
    for player in Player.objects.filter(pk=session[auth.SESSION_KEY], is_active=True):
        proof = session.get(auth.HASH_SESSION_KEY, "")
        if constant_time_compare(proof, player.get_session_auth_hash()):
            return player
    return None


def begin(request: HttpRequest, player: Player) -> None:
    """Sign in. The CSRF secret stays, for the forms in other tabs, unless an account leaves."""
    secret, former = request.META.get("CSRF_COOKIE"), owner_of(request.session)
    if former is None:
        request.session.flush()
    auth.login(request, player)
    if secret and (former in (None, player) or former.is_guest):
        request.META["CSRF_COOKIE"] = secret


def end(request: HttpRequest) -> None:
    """Sign out. The next person at this browser gets another CSRF secret."""
    auth.logout(request)
    rotate_token(request)


def hand_over(request: HttpRequest, player: Player) -> None:
    """Go on under a new key, in the transaction of a sign-up. The old one leads here a moment."""
    old = str(request.session.session_key)
    auth.update_session_auth_hash(request, player)
    _lead_here(request, old)


def take_over(request: HttpRequest, player: Player) -> None:
    """The same for a sign-in that brings the guest along, so that a run in another tab goes on."""
    old = str(request.session.session_key)
    begin(request, player)
    _lead_here(request, old)


def _lead_here(request: HttpRequest, old: str) -> None:
    request.session.save()
    pointer = request.session.encode({_SUCCESSOR: request.session.session_key})
    Session.objects.create(pk=old, session_data=pointer, expire_date=timezone.now() + HANDOVER)
