"""The cards already turned, laid out by rank."""

from collections.abc import Sequence
from typing import NamedTuple

from games.pages import faces
from games.rules.cards import RANKS

_SIGNS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}


class Column(NamedTuple):
    letter: str
    suits: list[tuple[str, str]]
    # For a screen reader.
    names: str


def by_rank(seen: Sequence[str]) -> list[Column]:
    return [_column(rank, sorted(card for card in seen if card[0] == rank)) for rank in RANKS]


def _column(rank: str, cards: list[str]) -> Column:
    suits = [(card[1], _SIGNS[card[1]]) for card in cards]
    return Column(faces.face(f"{rank}s").letter, suits, ", ".join(map(faces.card_name, cards)))
