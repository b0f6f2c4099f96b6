"""Host names, origins and networks, put in the form in which a browser or a socket gives them."""

import ipaddress
import re
from contextlib import suppress
from urllib.parse import urlsplit

from solitaire_poker.environment.values import PREFIX, CannotStart, bad, words

_NAME = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*")
_USUAL_PORTS = {"http": 80, "https": 443}


def hosts(name: str) -> list[str]:
    """For ALLOWED_HOSTS, where a leading dot stands for a domain and all below it."""
    found = []
    for word in words(name):
        _refuse_sub_path(name, word)
        below = re.match(r"\*?\.", word)
        try:
            host = word if word == "*" else _host(word[below.end() :] if below else word)
        except ValueError:
            wanted = "host names with no scheme or port, such as poker.example.org"
            raise bad(name, wanted) from None
        found.append(f".{host}" if below else host)
    return found


def origins(name: str, *, wildcards: bool = False) -> list[str]:
    found = []
    for word in words(name):
        _refuse_sub_path(name, word)
        try:
            found.append(_origin(word, wildcards))
        except ValueError:
            raise bad(name, "origins such as https://poker.example.org") from None
    return found


def networks(name: str) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    spelled = " ".join(words(name)).lower().replace("localhost", "127.0.0.1 ::1")
    try:
        return [ipaddress.ip_network(word.strip("[]"), strict=False) for word in spelled.split()]
    except ValueError:
        raise bad(name, "addresses or networks, such as 127.0.0.1 or 10.0.0.0/8") from None


def _host(word: str) -> str:
    with suppress(ValueError):
        return f"[{ipaddress.IPv6Address(word.strip('[]'))}]"
    host = word.lower().removesuffix(".").encode("idna").decode()
    if not _NAME.fullmatch(host):
        raise ValueError(word)
    return host


def _origin(word: str, wildcards: bool) -> str:
    parts = urlsplit(word)
    if parts.scheme not in _USUAL_PORTS or parts.username or parts.query or parts.fragment:
        raise ValueError(word)
    host = parts.hostname or ""
    star = "*." if wildcards and host.startswith("*.") else ""
    port = "" if parts.port in (None, _USUAL_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{star}{_host(host.removeprefix(star))}{port}"


def _refuse_sub_path(name: str, word: str) -> None:
    if re.search(r"\w/[^/\d]", word):
        raise CannotStart(
            f"{PREFIX}{name} has a path in {word!r}, and a sub-path is not supported: "
            "give the host alone, such as poker.example.org"
        )
