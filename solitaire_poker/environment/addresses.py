"""Host names, origins and networks, put in the form in which a browser or a socket gives them."""

import re
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_network
from urllib.parse import urlsplit

from solitaire_poker.environment.values import read

_USUAL_PORTS = {"http": 80, "https": 443}
_NO_PATH = " (a sub-path is not supported)"


def hosts(name: str) -> list[str]:
    """For ALLOWED_HOSTS, where a leading dot stands for a domain and all below it."""
    wanted = "host names with no scheme or port, such as poker.example.org" + _NO_PATH
    found = read(name, [lambda word: word if word == "*" else _host(word, r"\*?\.")], wanted)
    return [host.replace("*.", ".") for host in found] or ["*"]


def origins(name: str, *, wildcards: bool = False) -> list[str]:
    wanted = "origins such as https://poker.example.org" + _NO_PATH
    return list(read(name, [lambda word: _origin(word, r"\*\." if wildcards else "")], wanted))


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    def parse(word: str) -> list[IPv4Network | IPv6Network]:
        spelled = word.lower().replace("localhost", "127.0.0.1 ::1").split()
        return [ip_network(one.strip("[]"), strict=False) for one in spelled]

    found = read(name, [parse], "addresses or networks, such as 127.0.0.1 or 10.0.0.0/8")
    return [network for some in found for network in some]


def _host(word: str, wildcard: str) -> str:
    with suppress(ValueError):
        return f"[{IPv6Address(word.strip('[]'))}]"
    name = re.sub(f"^{wildcard}", "", word)
    host = name.lower().removesuffix(".").encode("idna").decode()
    if not re.fullmatch(r"[a-z0-9-]+(\.[a-z0-9-]+)*", host):
        raise ValueError(word)
    return word.removesuffix(name) + host


def _origin(word: str, wildcard: str) -> str:
    url = urlsplit(word)
    if url.username or url.path.strip("/") or url.query or url.fragment:
        raise ValueError(word)
    port = "" if url.port in (None, _USUAL_PORTS[url.scheme]) else f":{url.port}"
    return f"{url.scheme}://{_host(url.hostname or '', wildcard)}{port}"
