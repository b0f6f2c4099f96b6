"""How often anyone may do each thing. Counted in Redis when there is one, across processes."""

import ipaddress
import math
import time
from hashlib import sha256
from typing import NamedTuple

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest
from redis import RedisError

from games.core.refusals import Refusal


class Rate(NamedTuple):
    most: int
    seconds: int


# Those by address leave room for a club behind one router.
RATES = {
    "guests": Rate(200, 600),  # by address
    "accounts": Rate(100, 600),  # by address
    "sign_ins": Rate(200, 600),  # by address
    "wrong_passwords": Rate(10, 300),  # by address and name
    "tables": Rate(60, 60),
    "invitations": Rate(20, 60),
    "phrases": Rate(10, 60),
    "reports": Rate(10, 600),
    "exports": Rate(30, 600),
    "mails": Rate(10, 600),  # by address
    "reviews": Rate(30, 600),  # by address
    "debriefs": Rate(60, 600),
    "hints": Rate(600, 60),  # by address
    "tournaments": Rate(20, 600),
    "clubs": Rate(5, 600),
    "club_codes": Rate(100, 600),  # by address
    "puzzles": Rate(120, 60),
    "device_links": Rate(20, 600),
    "subscriptions": Rate(20, 600),
    "changes": Rate(1200, 60),  # API calls that change something, moves included
}

_REDIS_REST = 5
_redis_back_at = 0.0


def spend(what: str, who: object) -> None:
    """Count one use, and refuse it if that is one too many."""
    _count(what, who, 1)


def refund(what: str, who: object) -> None:
    _count(what, who, -1)


def address(request: HttpRequest) -> str:
    return network(request.META.get("REMOTE_ADDR", ""))


def network(host: str) -> str:
    """Who an address counts as. One IPv6 subscriber holds a whole /64."""
    try:
        ip = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))


def _count(what: str, who: object, step: int) -> None:
    if not settings.RATE_LIMITS:
        return
    rate = RATES[what]
    key = f"{what}:{sha256(ascii(who).encode()).hexdigest()[:24]}"
    used, seconds_left = _count_shared(key, rate, step) or _count_in("default", key, rate, step)
    if step > 0 and used > rate.most:
        raise Refusal("rate_limited", retry_after=max(1, math.ceil(seconds_left)))


def _count_shared(key: str, rate: Rate, step: int) -> tuple[int, float] | None:
    global _redis_back_at
    if not settings.REDIS_URL or time.monotonic() < _redis_back_at:
        return None
    try:
        return _count_in("shared", key, rate, step)
    except RedisError:
        # Without Redis each process counts alone, and does not wait for it at every request.
        _redis_back_at = time.monotonic() + _REDIS_REST
        return None


def _count_in(alias: str, key: str, rate: Rate, step: int) -> tuple[int, float]:
    """The uses in this window, and the seconds that it still lasts."""
    cache = caches[alias]
    ends = cache.get_or_set(key, time.time() + rate.seconds, rate.seconds)
    assert ends
    # It outlives its window, so that it cannot expire between these two lines.
    cache.add(counter := f"{key}:{ends}", 0, 2 * rate.seconds)
    return cache.incr(counter, step), ends - time.time()
