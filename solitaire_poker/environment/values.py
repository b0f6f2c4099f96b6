"""Plain values. Some readers of env files pass on quotes and comments, so both are taken off."""

import os
import re
from contextlib import suppress
from difflib import get_close_matches
from zoneinfo import ZoneInfo, available_timezones

PREFIX = "SOLITAIRE_POKER_"
_ON, _OFF = ("on", "true", "yes", "1"), ("off", "false", "no", "0")
_TEN_YEARS = 10 * 365 * 86400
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


def words(name: str) -> list[str]:
    """A list, however it is separated, and also as JSON or Python write one."""
    value = bare(PREFIX + name)
    is_ipv6 = re.match(r"\[[\da-f]*:[\da-f:.]*\]", value, re.IGNORECASE)
    if value[:1] + value[-1:] in ("[]", "()") and not is_ipv6:
        value = value[1:-1]
    return re.findall(r"""[^\s,;"']+""", value)


def bad(name: str, wanted: str) -> CannotStart:
    return CannotStart(f"{PREFIX}{name} must be {wanted}, not {text(name)!r}")


def switch(name: str, default: bool) -> bool:
    if not (value := bare(PREFIX + name).lower()):
        return default
    if value not in _ON + _OFF:
        raise bad(name, "on or off")
    return value in _ON


def seconds(name: str, default: int, most: int = _TEN_YEARS) -> int:
    with suppress(ValueError):
        if 1 <= (value := int(bare(PREFIX + name) or default)) <= most:
            return value
    raise bad(name, f"a whole number of seconds from 1 to {most}")


def choice(name: str, default: str, *others: str) -> str:
    if (value := bare(PREFIX + name).lower() or default) not in (default, *others):
        raise bad(name, "one of " + ", ".join((default, *others)))
    return value


def time_zone(name: str) -> ZoneInfo:
    if not (wanted := bare(PREFIX + name).lower().replace(" ", "_")):
        return ZoneInfo("UTC")
    if known := [zone for zone in available_timezones() if zone.lower() == wanted]:
        return ZoneInfo(known[0])
    raise bad(name, "the IANA name of a time zone, such as Europe/Paris")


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
