"""Plain values. Some readers of env files pass on quotes and comments, so both are taken off."""

import os
import re
from collections.abc import Container, Mapping
from difflib import get_close_matches
from typing import Any, TypeVar
from zoneinfo import ZoneInfo, available_timezones

import environ

T = TypeVar("T")

PREFIX = "SOLITAIRE_POKER_"
_SWITCH = dict.fromkeys(environ.Env.BOOLEAN_TRUE_STRINGS, True)
_SWITCH |= dict.fromkeys(("off", "false", "no", "0"), False)
_QUOTED = re.compile(r"""(["'])((?:(?!\1).)*)\1(?:\s+#.*)?""", re.DOTALL)
_COMMENT = re.compile(r"(?:^|\s)#.*")
_asked_for = {"DATABASE_URL", "REDIS_URL"}


class CannotStart(Exception):
    """The message is the whole of what the operator is shown."""


def raw(variable: str) -> str:
    _asked_for.add(variable)
    return os.environ.get(variable, "").strip()


def text(name: str, default: str = "") -> str:
    """Free text, in which a # is a character like any other."""
    try:
        # Python's own reading depends on the locale, and can give what no page could be sent in.
        return _unquoted(os.fsencode(raw(PREFIX + name)).decode()) or default
    except UnicodeError:
        raise CannotStart(f"{PREFIX}{name} is not in UTF-8: save its file as UTF-8") from None


def bare(variable: str) -> str:
    """A value in which neither a comment nor a quote can be meant."""
    return _unquoted(_COMMENT.sub("", raw(variable)).strip().strip("“”‘’"))


def _unquoted(value: str) -> str:
    return quoted[2].strip() if (quoted := _QUOTED.fullmatch(value)) else value


def read(name: str, cast: Any, wanted: str, default: object = "") -> Any:
    """`cast` is a function, or a list that holds one, as django-environ takes them."""
    value = bare(PREFIX + name) or str(default)
    if isinstance(cast, list):
        value = re.sub(r"[\s;]+", ",", value)
    try:
        # Not through `Env()`, for which a value that begins with $ names another variable.
        return environ.Env.parse_value(value, cast)
    except (ValueError, LookupError):
        raise CannotStart(f"{PREFIX}{name} must be {wanted}, not {text(name)!r}") from None


def choice(name: str, meanings: Mapping[str, T], default: str, wanted: str = "") -> T:
    known = {word.lower(): meaning for word, meaning in meanings.items()}
    wanted = wanted or "one of " + ", ".join(known)
    return known[read(name, lambda w: _among(w.lower().replace(" ", "_"), known), wanted, default)]


def switch(name: str, default: str) -> bool:
    # django-environ's own `bool` would take a typing mistake for off.
    return choice(name, _SWITCH, default, "on or off")


def seconds(name: str, default: int, least: int = 1, most: int = 10 * 365 * 86400) -> int:
    wanted = f"a whole number of seconds from {least} to {most}"
    return int(read(name, lambda word: _among(int(word), range(least, most + 1)), wanted, default))


def time_zone(name: str) -> ZoneInfo:
    wanted = "the IANA name of a time zone, such as Europe/Paris"
    return ZoneInfo(choice(name, {zone: zone for zone in available_timezones()}, "UTC", wanted))


def _among(value: T, allowed: Container[T]) -> T:
    if value not in allowed:
        raise ValueError(value)
    return value


def unknown_variables() -> dict[str, str | None]:
    """Those that look like ours but were never asked for, each with the one probably meant."""
    known = {variable.removeprefix(PREFIX): variable for variable in _asked_for}
    unknown = {}
    for variable in sorted(os.environ.keys() - _asked_for):
        # An editor's byte-order mark sticks to the first name in a file.
        name = variable.upper().strip("\ufeff ").removeprefix("EXPORT ")
        if name.startswith(PREFIX) or (name in _asked_for and variable != name):
            close = get_close_matches(name.removeprefix(PREFIX), known, n=1, cutoff=0.5)
            unknown[variable] = known[close[0]] if close else None
    return unknown
