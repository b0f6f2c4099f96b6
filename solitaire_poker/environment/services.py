"""The database, Redis and mail. Their URLs may hold passwords, so no message quotes them."""

import getpass
import os
import re
import sqlite3
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import psycopg
import redis
from psycopg.conninfo import conninfo_to_dict

from solitaire_poker.environment.data_folder import SQLITE_FILE
from solitaire_poker.environment.values import PREFIX, CannotStart, bare, read

# Requests and sockets use a fixed set of threads, so each keeps its connection.
_KEPT = {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
# A database host that vanishes is given up in about 10 s, even in the middle of a query.
_TIMEOUTS = {
    "connect_timeout": 3,
    "tcp_user_timeout": 10_000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
}
# An acknowledged move survives a power cut. On macOS only fullfsync reaches the disk itself.
_PRAGMAS = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
_MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465, "smtp+ssl": 465}


def _invalid_url(variable: str, example: str) -> CannotStart:
    return CannotStart(
        f"{variable} must be a valid URL such as {example}, with known options, "
        "and with any / ? or # in its password written %2F %3F or %23"
    )


def database(folder: Path) -> dict[str, Any]:
    if url := bare("DATABASE_URL"):
        return _KEPT | _postgresql(url)
    if sqlite3.sqlite_version_info < (3, 35):
        raise CannotStart(f"SQLite 3.35 or later is needed, and this is {sqlite3.sqlite_version}")
    return _KEPT | {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / SQLITE_FILE,
        "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 10, "init_command": _PRAGMAS},
    }


def _postgresql(url: str) -> dict[str, Any]:
    options = _as_psql_reads(url)
    if "," in options.get("host", ""):
        options.setdefault("target_session_attrs", "read-write")
    name = options.pop("dbname", "") or os.environ.get("PGDATABASE", "")
    if not name and "service" not in options:
        name = options.get("user") or os.environ.get("PGUSER") or getpass.getuser()
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": name,
        **{key.upper(): options.pop(key, "") for key in ("user", "password", "host", "port")},
        # They outlive a transaction, which a pooler cannot follow.
        "DISABLE_SERVER_SIDE_CURSORS": True,
        "OPTIONS": _TIMEOUTS | options,
    }


def _as_psql_reads(url: str) -> dict[str, str]:
    # Beyond psql, a password's @ and a % that begins no escape may stand for themselves.
    url = re.sub(r"(?<=://)[^/]*(?=@)", lambda user: _escaped(user[0]), url, count=1)
    refusal = _invalid_url("DATABASE_URL", "postgresql://user:password@host/name")
    try:
        options = {key: str(value) for key, value in conninfo_to_dict(url).items()}
    except (psycopg.Error, UnicodeError):
        raise refusal from None
    # A / in the password puts its first half in the port, and its second in the name.
    if not re.fullmatch(r"[\d,]*", options.get("port", "")) or "@" in options.get("dbname", ""):
        raise refusal
    return options


def _escaped(text: str) -> str:
    return re.sub(r"%(?![0-9A-Fa-f]{2})", "%25", text).replace("@", "%40")


def redis_url() -> str:
    if not (url := bare("REDIS_URL")):
        return ""
    refusal = _invalid_url("REDIS_URL", "redis://:password@host:6379/0")
    try:
        # This connects to nothing: it only shows whether the client takes the options.
        redis.ConnectionPool.from_url(url).make_connection()
    except (TypeError, ValueError, redis.RedisError):
        raise refusal from None
    # The client takes anything that is not a number for database 0.
    if not re.fullmatch(r"unix://.*|rediss?://[^/?#]*/?\d*/?(\?[^#]*)?", url):
        raise refusal
    return url


def redis_prefix(url: str, database: dict[str, Any]) -> str:
    """Names this site's channel and keys. A channel is heard in every Redis database number."""
    number = redis.ConnectionPool.from_url(url).connection_kwargs.get("db", 0) if url else 0
    name = database["NAME"] or database["OPTIONS"]["service"]
    return f"solitaire-poker:{number}:{bare(PREFIX + 'REDIS_PREFIX') or name}"


def mail() -> dict[str, Any]:
    """Django's EMAIL_* settings, or nothing when no mail is configured."""
    if not (url := bare(PREFIX + "EMAIL_URL")):
        return {}
    try:
        parts = urlsplit(url)
        config = dict(environ.Env.email_url_config(url, environ.Env.EMAIL_SCHEMES[parts.scheme]))
        if parts.scheme not in _MAIL_PORTS:
            return config
        if not parts.hostname or parts.path.strip("/") or parts.fragment or config.get("OPTIONS"):
            raise ValueError
    except (KeyError, ValueError):
        raise _invalid_url(PREFIX + "EMAIL_URL", "smtps://user:password@host") from None
    port = parts.port or _MAIL_PORTS[parts.scheme]
    # The wrong kind of TLS only hangs, and the usual ports leave no doubt which they speak.
    asked = parts.scheme == "smtps" or bool(config.get("EMAIL_USE_SSL"))
    at_once = port == 465 or (asked and port not in (25, 587))
    return config | {
        "EMAIL_BACKEND": "lobby.accounts.smtp.Backend",
        "EMAIL_PORT": port,
        "EMAIL_USE_SSL": at_once,
        "EMAIL_USE_TLS": not at_once and (asked or bool(config.get("EMAIL_USE_TLS"))),
    }


def sender(name: str, default: str) -> str:
    def address(value: str) -> str:
        if not re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(value)[1]) and value != default:
            raise ValueError(value)
        return value

    return str(read(name, address, "an address, such as Poker Club <club@example.org>", default))
