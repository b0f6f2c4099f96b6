"""Log lines without secrets, seeds or cards."""

import logging
import re
import time

_CARD = r"""['"]?[2-9TJQKA][cdhs]['"]?"""
# An error's own text can quote a row, a URL or a hand, so the whole line is searched.
_SECRETS = re.compile(
    rf"""
      \b[0-9a-f]{{64}}\b            # a seed, or the digest of a token
    | \bsp_[\w-]{{20,}}             # an API token
    | \b[0-9a-z]{{6}}-[0-9a-f]{{32}}  # a password reset token
    | \b[0-9a-z]{{32}}\b           # a session key
    | pbkdf2_sha256\$[^\s,)]+       # a password hash
    | (?<=://)[^/\s]*(?=@)          # the password in a URL
    | (?<=password=)[^&\s]+         # or in its query
    | ['"][2-9TJQKA][cdhs]['"]      # a quoted card
    | \b{_CARD}(?:[,\ ]+{_CARD})+\b # several cards
    """,
    re.VERBOSE,
)


class Discreet(logging.Formatter):
    converter = time.gmtime  # type: ignore[assignment]

    def __init__(self) -> None:
        super().__init__(
            "%(asctime)s %(levelname)s [%(process)d] %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%SZ"
        )

    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub("[hidden]", super().format(record))
