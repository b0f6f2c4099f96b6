"""Sessions and CSRF, fitted for a site where a guest has nothing but a cookie."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponseRedirect
from django.middleware.csrf import CsrfViewMiddleware
from django.utils.functional import SimpleLazyObject
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from games.core.storage import OUTAGE
from games.players import sessions


class Sessions(SessionMiddleware):
    """A cookie that names no session is left alone: it may be another site's, or just replaced."""

    def process_request(self, request: HttpRequest) -> None:
        request.session = sessions.among(sessions.keys_in(request.COOKIES, _host(request)))
        request.META["SESSION_KEY_SENT"] = request.session.session_key

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        session = request.session
        if not (session.accessed or session.modified):
            return response
        response = super().process_response(request, response)
        saved = response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        if session.modified and session.is_empty():
            for name in _cookie_names(request) & request.COOKIES.keys():
                response.delete_cookie(name, samesite="Lax")
        elif (saved and saved.value) or _needs_new_cookie(request):
            for name in _cookie_names(request):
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


def _cookie_names(request: HttpRequest) -> set[str]:
    """This port's, and the usual one, which clients expect, unless another site is using it."""
    usual = settings.SESSION_COOKIE_NAME
    is_free = request.COOKIES.get(usual) in (None, request.META["SESSION_KEY_SENT"])
    return {sessions.cookie_name(_host(request))} | ({usual} if is_free else set())


def _needs_new_cookie(request: HttpRequest) -> bool:
    """Because the session has just been renewed, or came under another name."""
    session = request.session
    assert isinstance(session, sessions.Store)
    if request.method != "GET" or not session.expires_at or auth.SESSION_KEY not in session:
        return False
    with suppress(*OUTAGE):
        if session.renew():
            return True
    return request.COOKIES.get(sessions.cookie_name(_host(request))) != session.session_key


class Authentication(AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        user = SimpleLazyObject(lambda: sessions.player_of(request.session) or AnonymousUser())
        request.user = user  # type: ignore[assignment]


class Csrf(CsrfViewMiddleware):
    """One of our own pages whose token is out of date is shown afresh, with a word."""

    def process_view(self, request: HttpRequest, *view: Any) -> Any:
        refusal = super().process_view(request, *view)
        if refusal is None or not self._is_from_our_form(request):
            return refusal
        messages.warning(request, _("That page was out of date, so nothing was done. Try again."))
        return HttpResponseRedirect(request.headers["Referer"], status=303)

    def _is_from_our_form(self, request: HttpRequest) -> bool:
        return (
            # With no cookie at all, the refusal's own page says that cookies are needed.
            settings.CSRF_COOKIE_NAME in request.COOKIES
            and "csrfmiddlewaretoken" in request.POST
            and "HX-Request" not in request.headers
            and "Origin" in request.headers
            and self._origin_verified(request)  # type: ignore[attr-defined]
            and url_has_allowed_host_and_scheme(request.headers.get("Referer"), request.get_host())
        )
