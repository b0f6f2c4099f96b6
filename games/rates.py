"""How often anyone may do each thing. Counted in Redis when there is one, across processes."""

import ipaddress
import math
import time
from hashlib import sha256
from typing import NamedTuple

from django.conf import settings
from django.core.cache import caches
from django.core.cache.backends.base import BaseCache
from django.http import HttpRequest
from redis import RedisError

from games.refusals import Refusal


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
    "mails": Rate(10, 600),  # by address
    "reviews": Rate(30, 600),  # by address
    "hints": Rate(600, 60),  # by address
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
    global _redis_back_at
    if not settings.RATE_LIMITS:
        return
    key = f"{what}:{sha256(str(who).encode()).hexdigest()[:24]}"
    if settings.REDIS_URL and time.monotonic() >= _redis_back_at:
        try:
            return _count_in(caches["shared"], key, RATES[what], step)
        except RedisError:
            # Without Redis each process counts alone, and does not wait for it at every request.
            _redis_back_at = time.monotonic() + _REDIS_REST
    _count_in(caches["default"], key, RATES[what], step)


def _count_in(cache: BaseCache, key: str, rate: Rate, step: int) -> None:
    now = time.time()
    if step > 0 and cache.add(key, 0, rate.seconds):
        cache.set(f"{key}:ends", now + rate.seconds, rate.seconds)
    try:
        used = cache.incr(key, step)
    except ValueError:  # The window closed just now.
        return
    if step > 0 and used > rate.most:
        ends = cache.get(f"{key}:ends")
        if ends is None:
            # A counter that outlived its window, as one raised at the instant of expiry does.
            cache.touch(key, 1)
        raise Refusal("rate_limited", retry_after=max(1, math.ceil((ends or now) - now)))
