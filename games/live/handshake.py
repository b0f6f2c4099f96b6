"""What a socket's opening request says: who it claims to be, from where, in which language."""

from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils.http import is_same_domain
from django.utils.translation import get_language_from_request

from games.core import rates
from games.core.refusals import Refusal
from games.players import sessions
from games.players.identity import Credential
from games.runtime.pool import Client


class Handshake(NamedTuple):
    credential: Credential
    address: str
    language: str


def read(scope: dict[str, Any]) -> Handshake:
    headers = {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}
    host, origin = headers.get("host", ""), headers.get("origin")
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        raise Refusal("forbidden")
    if origin is not None and not is_our_origin(origin, host):
        raise Refusal("forbidden")
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get("cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    # A cookie counts only with an Origin to check: browsers always send one.
    key = sessions.key_in(request.COOKIES, host) if origin else None
    return Handshake(
        Credential(headers.get("authorization"), key),
        client_of(scope).address,
        get_language_from_request(request),
    )


def client_of(scope: dict[str, Any]) -> Client:
    address = rates.network(scope["client"][0] if scope.get("client") else "")
    # Our server puts this in every scope. Another ASGI server does not.
    return Client(address, scope["is_gone"]) if "is_gone" in scope else Client(address)


def is_our_origin(origin: str, host: str) -> bool:
    try:
        parts = urlsplit(origin.lower())
    except ValueError:
        return False
    # A wildcard means here what it means to Django's check of a form.
    for trusted in map(urlsplit, settings.CSRF_TRUSTED_ORIGINS):
        pattern = trusted.netloc.lstrip("*")
        if parts.scheme == trusted.scheme and is_same_domain(parts.netloc, pattern):
            return True
    schemes = ("https",) if settings.SESSION_COOKIE_SECURE else ("http", "https")
    return parts.scheme in schemes and parts.netloc == host.lower()
