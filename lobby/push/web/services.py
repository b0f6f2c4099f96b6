"""Which push services the server will post to, and one post to one of them."""

import re
import socket
import ssl
import threading
from contextlib import closing, suppress
from datetime import timedelta
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.utils import timezone
from django.utils.http import parse_http_date_safe

TIMEOUT_SECONDS = 5.0

_BROWSERS_OWN = re.compile(
    r"https://("
    r"(fcm|android)\.googleapis\.com"
    r"|jmt17\.google\.com"  # Chromium, outside its stable channel.
    r"|updates\.push\.services\.mozilla\.com"
    r"|([a-z0-9-]+\.)+(push\.apple|notify\.windows)\.com"
    r")"
)
# Stricter than any parser of URLs, so that no two of them could find different hosts in it.
_ENDPOINT = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9.-]{1,253}|\[[0-9a-f:]+\])(?P<port>:[0-9]{1,5})?"
    r"(?P<target>/[!-~]*)?",
    re.ASCII | re.IGNORECASE,
)
_USUAL_PORTS = {"http": ":80", "https": ":443"}


class Endpoint(NamedTuple):
    origin: str
    # The path and the query.
    target: str


class Answer(NamedTuple):
    status: int
    retry_after: timedelta | None


def allowed(address: str) -> Endpoint | None:
    """The address in its parts, if it is at a browser's own service or one that the site lists."""
    if not (parts := _ENDPOINT.fullmatch(address)):
        return None
    scheme, port = parts["scheme"].lower(), parts["port"] or ""
    origin = f"{scheme}://{parts['host'].lower()}{'' if port == _USUAL_PORTS[scheme] else port}"
    if _BROWSERS_OWN.fullmatch(origin) or origin in settings.PUSH_ORIGINS:
        return Endpoint(origin, parts["target"] or "/")
    return None


def post(endpoint: Endpoint, headers: dict[str, str], body: bytes) -> Answer | None:
    """None if no answer came in time. It follows no redirect, and reads no body."""
    try:
        with closing(_connection(endpoint.origin)) as connection:
            connection.connect()
            # The socket's own time-out starts afresh with every byte that arrives.
            deadline = threading.Timer(TIMEOUT_SECONDS, _cut, [connection.sock])
            deadline.daemon = True
            deadline.start()
            try:
                connection.request("POST", endpoint.target, body, headers)
                with connection.getresponse() as response:
                    return Answer(response.status, _delay(response.getheader("Retry-After", "")))
            finally:
                deadline.cancel()
    except (OSError, HTTPException, UnicodeError):
        return None


def _connection(origin: str) -> HTTPConnection:
    parts = urlsplit(origin)
    if parts.scheme == "http":
        return HTTPConnection(parts.netloc, timeout=TIMEOUT_SECONDS)
    return HTTPSConnection(parts.netloc, timeout=TIMEOUT_SECONDS, context=_tls())


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


def _cut(connected: socket.socket) -> None:
    with suppress(OSError):
        connected.shutdown(socket.SHUT_RDWR)


def _delay(header: str) -> timedelta | None:
    """Retry-After holds seconds or a date."""
    if re.fullmatch("[0-9]{1,9}", header := header.strip()):
        seconds = float(header)
    elif moment := parse_http_date_safe(header):
        seconds = moment - timezone.now().timestamp()
    else:
        return None
    return timedelta(seconds=seconds) if seconds > 0 else None
