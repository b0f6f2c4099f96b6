"""The words that people write for others to read, in any script."""

import re
import unicodedata

# Apps wrap these round what is copied from them. Left open, they would turn the page's text round.
_WRAPPERS = re.compile("[\u202a-\u202c\u2066-\u2069\ufeff]")
# Controls, halves of a character, what reverses letters, and a pile of accents over other lines.
_HARMFUL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202d\u202e]|[\u0300-\u036f]{5}")
# Unicode counts these as letters or signs, but they show nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


def one_line(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _WRAPPERS.sub("", text)).split())


def is_plain(line: str) -> bool:
    """Unlike `isprintable`, it lets in half-spaces, marks of direction and the newest emoji."""
    return not _HARMFUL.search(line)


def is_visible(text: str) -> bool:
    """Whether it leaves ink by itself."""
    return any(
        char not in _BLANKS and (kind := unicodedata.category(char))[0] not in "MZ" and kind != "Cf"
        for char in text
    )
