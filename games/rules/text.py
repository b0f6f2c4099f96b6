"""Reading a text file as editors and Windows save it."""

import json


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte order mark. Raises `UnicodeError`."""
    # The detection only assumes that the first character is ASCII, so it suits more than JSON.
    return data.decode(json.detect_encoding(data)).lstrip("\ufeff")
