"""What five cards are worth."""

from collections.abc import Sequence
from enum import StrEnum

from games.rules.cards import RANKS


class Figure(StrEnum):
    NOTHING = "nothing"
    PAIR = "pair"
    TWO_PAIRS = "two_pairs"
    THREE_OF_A_KIND = "three_of_a_kind"
    FLUSH = "flush"
    STRAIGHT = "straight"
    FULL_HOUSE = "full_house"
    FOUR_OF_A_KIND = "four_of_a_kind"
    STRAIGHT_FLUSH = "straight_flush"
    FIVE_OF_A_KIND = "five_of_a_kind"
    ROYAL_FLUSH = "royal_flush"

    @property
    def points(self) -> int:
        return POINTS[self]


POINTS = {
    Figure.NOTHING: 0,
    Figure.PAIR: 10,
    Figure.TWO_PAIRS: 20,
    Figure.THREE_OF_A_KIND: 30,
    Figure.FLUSH: 30,
    Figure.STRAIGHT: 50,
    Figure.FULL_HOUSE: 80,
    Figure.FOUR_OF_A_KIND: 100,
    Figure.STRAIGHT_FLUSH: 150,
    Figure.FIVE_OF_A_KIND: 150,
    Figure.ROYAL_FLUSH: 200,
}

_ACE_LOW_AND_HIGH = "A" + RANKS
_STRAIGHTS = {frozenset(_ACE_LOW_AND_HIGH[low : low + 5]) for low in range(10)}
_ROYAL = frozenset("TJQKA")

# By the number of different ranks, and the size of the largest set.
_SETS = {
    (5, 1): Figure.NOTHING,
    (4, 2): Figure.PAIR,
    (3, 2): Figure.TWO_PAIRS,
    (3, 3): Figure.THREE_OF_A_KIND,
    (2, 3): Figure.FULL_HOUSE,
    (2, 4): Figure.FOUR_OF_A_KIND,
    (1, 5): Figure.FIVE_OF_A_KIND,
}


def figure_of(cards: Sequence[str]) -> Figure:
    """The best-paying figure in five cards, whatever their order."""
    if len(cards) != 5:
        raise ValueError(f"a line holds five cards, not {len(cards)}")
    text = "".join(cards)
    ranks, suits = text[::2], text[1::2]
    different = frozenset(ranks)
    flush = suits.count(suits[0]) == 5
    if different in _STRAIGHTS:
        if not flush:
            return Figure.STRAIGHT
        return Figure.ROYAL_FLUSH if different == _ROYAL else Figure.STRAIGHT_FLUSH
    figure = _SETS[len(different), max(map(ranks.count, different))]
    return Figure.FLUSH if flush and figure.points < Figure.FLUSH.points else figure
