"""The mail server and the sender."""

import re
import warnings
from email.utils import parseaddr
from typing import Any
from urllib.parse import urlsplit

import environ

from solitaire_poker.environment.addresses import hosts
from solitaire_poker.environment.services import invalid_url
from solitaire_poker.environment.values import PREFIX, CannotStart, bad, bare

_USUAL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465, "smtp+ssl": 465}


def mail() -> dict[str, Any]:
    """Django's EMAIL_* settings, or nothing when no mail is configured."""
    if not (url := bare(PREFIX + "EMAIL_URL")):
        return {}
    try:
        config = _read(url)
    except ValueError:
        raise invalid_url(PREFIX + "EMAIL_URL", "smtps://user:password@host") from None
    if "*" in (hosts("HOSTS") or ["*"]):
        # A reset link is built from the Host header, which must then be one of ours.
        raise CannotStart(f"{PREFIX}EMAIL_URL needs {PREFIX}HOSTS to name this site")
    return config


def _read(url: str) -> dict[str, Any]:
    parts = urlsplit(url)
    if parts.scheme not in environ.Env.EMAIL_SCHEMES:
        raise ValueError
    with warnings.catch_warnings(action="ignore"):
        config = dict(environ.Env.email_url_config(url))
    if parts.scheme not in _USUAL_PORTS:
        return config
    config["EMAIL_BACKEND"] = "lobby.accounts.smtp.Backend"
    if not parts.hostname or parts.path.strip("/") or parts.fragment or config.pop("OPTIONS", None):
        raise ValueError
    port = parts.port or _USUAL_PORTS[parts.scheme]
    # The wrong kind of TLS only hangs, and the usual ports leave no doubt which they speak.
    asked = parts.scheme == "smtps" or bool(config.get("EMAIL_USE_SSL"))
    at_once = port == 465 or (asked and port not in (25, 587))
    starttls = not at_once and (asked or bool(config.get("EMAIL_USE_TLS")))
    return config | {"EMAIL_PORT": port, "EMAIL_USE_SSL": at_once, "EMAIL_USE_TLS": starttls}


def sender(name: str, default: str) -> str:
    value = bare(PREFIX + name)
    if value and not re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(value)[1]):
        raise bad(name, "an address, such as Poker Club <club@example.org>")
    return value or default
