"""Which names a player may take, and when two names are the same."""

import re
import secrets
import string
import unicodedata

from django.utils.translation import gettext_noop as _

from games.core.refusals import Refusal

SHORTEST, LONGEST = 2, 20
DELETED = "deleted-"
RESERVED = ("guest-", "house-", DELETED)

_PLAIN = frozenset(string.ascii_letters + string.digits + "_-")
# Latin letters that Unicode does not split into a plain letter and an accent.
_UNSPLIT = str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th", "ø": "o", "ð": "d", "đ": "d", "ħ": "h", "ı": "i", "ł": "l"}
)


def unaccented(text: str) -> str:
    """In lower case, with plain letters for Latin ones: `Łódź Straße` is `lodz strasse`."""
    split = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return re.sub("[\u0300-\u036f]", "", split).translate(_UNSPLIT)


def fold(name: str) -> str:
    """The form in which names are compared: no case, accents or surrounding spaces."""
    split = unicodedata.normalize("NFD", name.strip().casefold())
    folded = "".join(char for char in split if not unicodedata.combining(char)).translate(_UNSPLIT)
    # What no name holds must match none, and a NUL or lone surrogate must not reach a query.
    return "".join(char if char in _PLAIN else "?" for char in folded)


def clean(name: str) -> str:
    """The name as it is stored, or a refusal that says what is wrong with it."""
    name = unicodedata.normalize("NFC", name.strip())
    if not SHORTEST <= len(name) <= LONGEST:
        raise Refusal("invalid", _("A name has 2 to 20 characters."))
    if not all(char in _PLAIN or _is_latin(char) for char in name):
        raise Refusal("invalid", _("A name holds only Latin letters, digits, _ and -."))
    if fold(name).startswith(RESERVED):
        raise Refusal(
            "invalid", _("Names that start with guest-, house- or deleted- are reserved.")
        )
    return name


def shown(name: str) -> str:
    """What people read for a player's name: `house-Lynx` is `Lynx`. The API keeps the prefix."""
    return name.removeprefix("house-")


def generated(prefix: str) -> str:
    """A reserved name such as `deleted-k3vq9x`, without letters that look alike."""
    return prefix + "".join(secrets.choice("23456789bcdfghjkmnpqrstvwxz") for __ in range(6))


def _is_latin(char: str) -> bool:
    return unicodedata.name(char, "").startswith("LATIN ") and fold(char).isalpha()
