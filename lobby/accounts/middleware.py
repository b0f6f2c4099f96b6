"""Sessions, fitted for a site where a guest has nothing but a cookie."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from games.core.storage import OUTAGE
from games.players import sessions


class Sessions(SessionMiddleware):
    """A cookie that names no session is left alone: it may be another site's, or just replaced."""

    def process_request(self, request: HttpRequest) -> None:
        request.session = sessions.Store(sessions.key_in(request.COOKIES, _host(request)))

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        session, usual = request.session, settings.SESSION_COOKIE_NAME
        if not session.accessed:
            return response
        response = super().process_response(request, response)
        saved = response.cookies.pop(usual, None)
        names = {sessions.cookie_name(_host(request))}
        # Clients expect the usual name too, but another site of this host may be using it.
        if request.COOKIES.get(usual) in (None, sessions.key_in(request.COOKIES, _host(request))):
            names.add(usual)
        if session.modified and session.is_empty():
            for name in names:
                response.delete_cookie(name, samesite="Lax")
        elif (saved and saved.value) or _needs_new_cookie(request):
            for name in names:
                response.set_cookie(
                    name,
                    session.session_key,
                    max_age=settings.SESSION_COOKIE_AGE,
                    secure=settings.SESSION_COOKIE_SECURE,
                    httponly=True,
                    samesite="Lax",
                )
        return response


def _host(request: HttpRequest) -> str:
    return request.headers.get("Host", "")


def _needs_new_cookie(request: HttpRequest) -> bool:
    """Because the session has just been renewed, or came under the usual name alone."""
    session = request.session
    assert isinstance(session, sessions.Store)
    if request.method != "GET" or not session.expires_at or auth.SESSION_KEY not in session:
        return False
    with suppress(*OUTAGE):
        if session.renew():
            return True
    return sessions.cookie_name(_host(request)) not in request.COOKIES


class Authentication(AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        user = SimpleLazyObject(lambda: sessions.player_of(request.session) or AnonymousUser())
        request.user = user  # type: ignore[assignment]
