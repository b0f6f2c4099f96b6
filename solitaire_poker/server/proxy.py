"""Finding the client's address and scheme behind a trusted proxy."""

import ipaddress
from typing import Any

from django.conf import settings


def see_through_proxy(scope: dict[str, Any]) -> None:
    if not (settings.TRUSTED_PROXIES and scope.get("client") and _trusted(scope["client"][0])):
        return
    # Read from the right: a client can write what it likes on the left.
    for hop in reversed(_values(scope, b"x-forwarded-for")):
        scope["client"] = [hop, 0]
        if not _trusted(hop):
            break
    if _values(scope, b"x-forwarded-proto")[-1:] == ["https"]:
        scope["scheme"] = "https" if scope["type"] == "http" else "wss"


def _values(scope: dict[str, Any], header: bytes) -> list[str]:
    lines = (value.decode("latin1") for name, value in scope["headers"] if name == header)
    return [value.strip() for line in lines for value in line.split(",")]


def _trusted(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return False
    address = getattr(address, "ipv4_mapped", None) or address
    return any(address in network for network in settings.TRUSTED_PROXIES)
