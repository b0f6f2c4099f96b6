"""Logs the mistakes in a set-up that cannot stop the start, since most show only in a request."""

import logging
from typing import Any

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from games.core.logs import now_and_then
from games.live.handshake import is_our_origin
from solitaire_poker.environment.values import PREFIX, unknown_variables

logger = logging.getLogger(__name__)

UNTRUSTED = (
    "A request came through a proxy at %r, which is not trusted, so forms may fail and all "
    f"players share one rate. If the proxy is yours, add it to {PREFIX}TRUSTED_PROXIES"
)
NO_SCHEME = (
    "A request from %r is not known to have come by HTTPS, so pages or forms fail. "
    f"A TLS proxy must send X-Forwarded-Proto and be in {PREFIX}TRUSTED_PROXIES"
)
NO_ADDRESS = "The proxy at %r sends no X-Forwarded-For, so all players share one rate"
SUB_PATH = "The proxy serves this site under %r, and a sub-path is not supported"
HOST = f"A request for the host %r was refused. If that is this site, add it to {PREFIX}HOSTS"
ORIGIN = (
    "Forms and sockets from %r are refused. If that is this site, have the proxy pass on "
    f"the Host header, or add it to {PREFIX}ORIGINS"
)
# Anyone can send these headers, so nobody may fill the log with them.
_QUIET_SECONDS = 600


def check_variables() -> None:
    for variable, meant in unknown_variables().items():
        hint = f" Did you mean {meant}?" if meant else ""
        logger.warning("%r is not a setting, and is ignored.%s", variable, hint)


def check_request(scope: dict[str, Any], peer: str, trusted: bool) -> None:
    """`scope` already has the scheme that a trusted proxy gave."""
    if scope["path"] in ("/healthz", "/metrics"):
        return
    headers = dict(scope["headers"])
    host, origin = (headers.get(name, b"").decode("latin1") for name in (b"host", b"origin"))
    has_address, has_scheme = b"x-forwarded-for" in headers, b"x-forwarded-proto" in headers
    is_plain = scope.get("scheme") not in ("https", "wss")
    redirects_for_ever = settings.SECURE_SSL_REDIRECT and not has_scheme
    fails_forms = origin == f"https://{host}" and origin not in settings.CSRF_TRUSTED_ORIGINS
    if not trusted and (has_address or has_scheme):
        _warn(UNTRUSTED, peer)
    elif is_plain and (fails_forms or redirects_for_ever):
        _warn(NO_SCHEME, peer)
    elif has_scheme and not has_address:
        _warn(NO_ADDRESS, peer)
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        _warn(HOST, host)
    elif origin and not is_our_origin(origin, host):
        _warn(ORIGIN, origin)
    if prefix := headers.get(b"x-forwarded-prefix", b"").rstrip(b"/"):
        _warn(SUB_PATH, prefix.decode("latin1"))


def _warn(message: str, value: str) -> None:
    if now_and_then(message, seconds=_QUIET_SECONDS):
        logger.warning(message, value[:100])
