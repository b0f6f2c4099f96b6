"""Glicko-2, after Mark Glickman's "Example of the Glicko-2 system"."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

TAU = 0.75
PROVISIONAL_ABOVE = 110
DAYS_PER_IDLE_PERIOD = 5

_SCALE = 173.7178
_TOLERANCE = 1e-6


class Rating(NamedTuple):
    value: float = 1500.0
    deviation: float = 350.0
    volatility: float = 0.06

    @property
    def shown(self) -> int:
        return round(self.value)

    @property
    def provisional(self) -> bool:
        return self.deviation > PROVISIONAL_ABOVE

    def __str__(self) -> str:
        return f"{self.shown}?" if self.provisional else str(self.shown)


NEW = Rating()


def after_absence(rating: Rating, days: int) -> Rating:
    """The same rating, less certain after days without a rated duel."""
    drift = (rating.volatility * _SCALE) ** 2 * max(days, 0) / DAYS_PER_IDLE_PERIOD
    return rating._replace(deviation=min(math.sqrt(rating.deviation**2 + drift), NEW.deviation))


def after_period(
    rating: Rating, results: Sequence[tuple[Rating, float]], tau: float = TAU
) -> Rating:
    """The rating after one period. A result is an opponent and 1, 0.5 or 0."""
    mu, phi = (rating.value - NEW.value) / _SCALE, rating.deviation / _SCALE
    information = surprise = 0.0
    for opponent, result in results:
        weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
        expected = 1 / (1 + math.exp(-weight * (rating.value - opponent.value) / _SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (result - expected)
    variance = 1 / information
    sigma = _volatility(phi, rating.volatility, variance, variance * surprise, tau)
    phi = 1 / math.sqrt(1 / (phi**2 + sigma**2) + information)
    mu += phi**2 * surprise
    return Rating(NEW.value + mu * _SCALE, min(phi * _SCALE, NEW.deviation), sigma)


def _volatility(phi: float, sigma: float, variance: float, delta: float, tau: float) -> float:
    start, spread = math.log(sigma**2), phi**2 + variance

    def balance(x: float) -> float:
        total = spread + math.exp(x)
        return math.exp(x) * (delta**2 - total) / (2 * total**2) - (x - start) / tau**2

    if delta**2 > spread:
        other = math.log(delta**2 - spread)
    else:
        other = start - tau
        while balance(other) < 0:
            other -= tau
    return math.exp(_root(balance, start, other) / 2)


def _root(f: Callable[[float], float], a: float, b: float) -> float:
    """The Illinois method, between two points where `f` has opposite signs."""
    fa, fb = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * fa / (fb - fa)
        fc = f(c)
        if fc * fb <= 0:
            a, fa = b, fb
        else:
            fa /= 2
        b, fb = c, fc
    return a
