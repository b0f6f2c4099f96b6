"""What a socket's opening request says: who it claims to be, from where, in which language."""

from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils.translation import get_language_from_request

from games.core import rates
from games.core.refusals import Refusal
from games.players.identity import Credential


class Handshake(NamedTuple):
    credential: Credential
    address: str
    language: str


def read(scope: dict[str, Any]) -> Handshake:
    headers = {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}
    host, origin = headers.get("host", ""), headers.get("origin")
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        raise Refusal("forbidden")
    if origin is not None and not _is_ours(origin, host):
        raise Refusal("forbidden")
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get("cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    cookie = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    # A cookie counts only with an Origin to check: browsers always send one.
    session_key = cookie if origin and cookie.isalnum() else None
    return Handshake(
        Credential(headers.get("authorization"), session_key),
        rates.network(scope["client"][0] if scope.get("client") else ""),
        get_language_from_request(request),
    )


def _is_ours(origin: str, host: str) -> bool:
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    try:
        parts = urlsplit(origin)
    except ValueError:
        return False
    schemes = ("https",) if settings.SESSION_COOKIE_SECURE else ("http", "https")
    return parts.scheme in schemes and parts.netloc.lower() == host.lower()
