"""Finding the client's address and scheme behind a trusted proxy."""

import ipaddress
import re
from typing import Any

from django.conf import settings

from solitaire_poker import setup_warnings

# Some gateways add the client's port, which changes with each connection.
_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([^:]+):\d+")


def see_through_proxy(scope: dict[str, Any]) -> None:
    peer = scope["client"][0] if scope.get("client") else ""
    if trusted := bool(settings.TRUSTED_PROXIES) and _trusted(peer):
        # Read from the right: a client can write what it likes on the left.
        for hop in reversed(_values(scope, b"x-forwarded-for")):
            if (address := _address(hop)) is None:
                break
            scope["client"] = [str(address), 0]
            if not _trusted(hop):
                break
        if _values(scope, b"x-forwarded-proto")[-1:] in (["https"], ["wss"]):
            scope["scheme"] = "https" if scope["type"] == "http" else "wss"
    setup_warnings.check_request(scope, peer, trusted)


def _values(scope: dict[str, Any], header: bytes) -> list[str]:
    lines = (value.decode("latin1") for name, value in scope["headers"] if name == header)
    return [value.strip().lower() for line in lines for value in line.split(",")]


def _address(hop: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    if found := _WITH_PORT.fullmatch(hop):
        hop = found[1] or found[2]
    # An IPv6 address may come with a port and no brackets.
    for spelling in (hop, hop.rpartition(":")[0]):
        try:
            address = ipaddress.ip_address(spelling)
        except ValueError:
            continue
        return getattr(address, "ipv4_mapped", None) or address
    return None


def _trusted(hop: str) -> bool:
    address = _address(hop)
    return address is not None and any(address in net for net in settings.TRUSTED_PROXIES)
