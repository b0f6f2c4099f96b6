"""Cards, and the deal that a seed fixes."""

import re
import secrets
from hashlib import sha256

RANKS = "23456789TJQKA"
SUITS = "cdhs"
PACK = tuple(rank + suit for rank in RANKS for suit in SUITS)
PACKS = 2
PILE_SIZE = 50

_SEED = re.compile(r"[0-9a-f]{64}")


def new_seed() -> str:
    return secrets.token_hex(32)


def is_seed(text: object) -> bool:
    return isinstance(text, str) and _SEED.fullmatch(text) is not None


def commitment(seed: str) -> str:
    """The digest that is published before play, and that only this seed gives."""
    return sha256(seed.encode("ascii")).hexdigest()


def deal(seed: str) -> list[str]:
    """The 50 cards of a duel, in the order they are turned."""
    if not is_seed(seed):
        raise ValueError("a seed is 64 lower-case hexadecimal digits")
    numbers = sorted(
        range(PACKS * len(PACK)), key=lambda number: sha256(f"{seed}:{number}".encode()).digest()
    )
    return [PACK[number % len(PACK)] for number in numbers[:PILE_SIZE]]
