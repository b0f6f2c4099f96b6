"""Reading settings from the environment. A bad value stops the start with one clear line."""

import ipaddress
import os
import secrets
import sqlite3
import tempfile
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

import environ
import platformdirs
import redis

PREFIX = "SOLITAIRE_POKER_"
_ON, _OFF = ("on", "true", "yes", "1"), ("off", "false", "no", "0")
_TEN_YEARS = 10 * 365 * 86400
SQLITE_FILE, KEY_FILE = "solitaire-poker.sqlite3", "secret_key"
# A database host that vanishes is given up in about 10 s, even in the middle of a query.
_TIMEOUTS = {
    "connect_timeout": 3,
    "tcp_user_timeout": 10_000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
}


class CannotStart(Exception):
    """The message is the whole of what the operator is shown."""


def text(name: str, default: str = "") -> str:
    return os.environ.get(PREFIX + name, "").strip() or default


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def _bad(name: str, wanted: str) -> CannotStart:
    return CannotStart(f"{PREFIX}{name} must be {wanted}, not {text(name)!r}")


def switch(name: str, default: bool) -> bool:
    value = text(name, "on" if default else "off").lower()
    if value not in _ON + _OFF:
        raise _bad(name, "on or off")
    return value in _ON


def seconds(name: str, default: int, most: int = _TEN_YEARS) -> int:
    with suppress(ValueError):
        if 1 <= (value := int(text(name, str(default)))) <= most:
            return value
    raise _bad(name, f"a whole number of seconds from 1 to {most}")


def choice(name: str, default: str, *others: str) -> str:
    if (value := text(name, default).lower()) not in (default, *others):
        raise _bad(name, "one of " + ", ".join((default, *others)))
    return value


def time_zone(name: str) -> ZoneInfo:
    if not (wanted := text(name).lower()):
        return ZoneInfo("UTC")
    if known := [zone for zone in available_timezones() if zone.lower() == wanted]:
        return ZoneInfo(known[0])
    raise _bad(name, "the IANA name of a time zone, such as Europe/Paris")


def hosts(name: str) -> list[str]:
    if any("/" in host or (":" in host and not host.endswith("]")) for host in words(name)):
        raise _bad(name, "host names with no scheme or port, such as poker.example.org")
    return words(name)


def origins(name: str) -> list[str]:
    found = [origin.rstrip("/") for origin in words(name)]
    if any(not o.startswith(("http://", "https://")) or o.count("/") != 2 for o in found):
        raise _bad(name, "origins such as https://poker.example.org")
    return found


def networks(name: str) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    try:
        return [ipaddress.ip_network(word, strict=False) for word in words(name)]
    except ValueError:
        raise _bad(name, "addresses or networks, such as 127.0.0.1 or 10.0.0.0/8") from None


def data_dir() -> Path:
    folder = Path(text("DATA_DIR") or platformdirs.user_data_dir("solitaire-poker"))
    with suppress(RuntimeError):  # ~nobody is then a name like any other.
        folder = folder.expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise CannotStart(
            f"cannot write in the data folder {folder} ({error.strerror}); "
            f"set {PREFIX}DATA_DIR to another"
        ) from None
    return folder.resolve()


def secret_key(folder: Path) -> str:
    """The configured key, or one that is generated once and kept."""
    if key := text("SECRET_KEY"):
        if len(key) < 50:
            raise CannotStart(f"{PREFIX}SECRET_KEY must have at least 50 characters")
        return key
    file = folder / KEY_FILE
    try:
        if not file.exists():
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
                # A link appears whole or not at all, so processes that start together agree.
                with suppress(FileExistsError):
                    os.link(draft.name, file)
        key = file.read_text(errors="replace").strip()
    except OSError as error:
        raise CannotStart(f"cannot keep the secret key in {file}: {error.strerror}") from None
    if len(key) < 50:
        raise CannotStart(f"{file} is too short; delete it and a new secret key is generated")
    return key


def database(folder: Path) -> dict[str, Any]:
    # Requests and sockets use a fixed set of threads, so each keeps its connection.
    kept = {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    if url := _url("DATABASE_URL", "postgresql", "postgres"):
        config: dict[str, Any] = environ.Env.db_url_config(url)
        if not config.get("NAME"):
            raise CannotStart("DATABASE_URL must end with the name of a database")
        return config | kept | {"OPTIONS": _TIMEOUTS | config.get("OPTIONS", {})}
    if sqlite3.sqlite_version_info < (3, 35):
        raise CannotStart(f"SQLite 3.35 or later is needed, and this is {sqlite3.sqlite_version}")
    return kept | {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / SQLITE_FILE,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            # FULL: an acknowledged move survives a power cut, not only a crash.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def redis_url() -> str:
    if url := _url("REDIS_URL", "redis", "rediss", "unix"):
        try:
            # This connects to nothing: it only shows whether the client takes the options.
            redis.ConnectionPool.from_url(url).make_connection()
        except (TypeError, ValueError, redis.RedisError):
            raise CannotStart("REDIS_URL has an unknown option, or one with a bad value") from None
    return url


def mail() -> dict[str, Any]:
    """Django's EMAIL_* settings, or nothing when no mail is configured."""
    if not (url := _url(PREFIX + "EMAIL_URL", *environ.Env.EMAIL_SCHEMES)):
        return {}
    if not words("HOSTS"):
        # A reset link is built from the Host header, which must then be one of ours.
        raise CannotStart(f"{PREFIX}EMAIL_URL needs {PREFIX}HOSTS to be set too")
    with warnings.catch_warnings(action="ignore"):
        return dict(environ.Env.email_url_config(url))


def _url(variable: str, *schemes: str) -> str:
    """The value is never echoed, since it may hold a password."""
    if not (url := os.environ.get(variable, "").strip()):
        return ""
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in schemes and parts.port != 0:
            return url
    raise CannotStart(f"{variable} must be a valid URL that starts with {schemes[0]}://")
