"""Tables about the cards in an unfinished line.

A *hand* is the number of a set of up to four ranks, repeats allowed. Whether those cards are
*suited* (all of one suit) is kept apart.
"""

from collections import Counter
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from games.rules.cards import PACKS, RANKS, SUITS
from games.rules.figures import figure_of

Ints = NDArray[np.int32]
Floats = NDArray[np.float32]
Hand = tuple[int, ...]

COPIES = PACKS * len(SUITS)
HANDS = [hand for n in range(5) for hand in combinations_with_replacement(range(len(RANKS)), n)]
NUMBER = {hand: number for number, hand in enumerate(HANDS)}

_ACE = RANKS.index("A")
_STRAIGHTS = [{_ACE, 0, 1, 2, 3}, *(set(range(low, low + 5)) for low in range(9))]
_ROYAL = _STRAIGHTS[-1]


def _grown() -> Ints:
    """[hand, rank]: the hand with one more card. A fifth card empties the line."""
    ranks = range(len(RANKS))
    return np.array(
        [[NUMBER.get(tuple(sorted((*hand, rank))), 0) for rank in ranks] for hand in HANDS],
        np.int32,
    )


def _points() -> Ints:
    """[hand, rank, suited]: what a fifth card makes the line worth."""
    table = np.zeros((len(HANDS), len(RANKS), 2), np.int32)
    for five in combinations_with_replacement(range(len(RANKS)), 5):
        worth = [
            figure_of([RANKS[rank] + suit for rank, suit in zip(five, suits, strict=True)]).points
            for suits in ("cdhsc", "ccccc")
        ]
        for last in range(5):
            table[NUMBER[five[:last] + five[last + 1 :]], five[last]] = worth
    return table


def _shape(hand: Hand) -> tuple[int, ...]:
    return tuple(sorted(Counter(hand).values()))


def _describe(hand: Hand, suited: bool) -> list[tuple[object, dict[int, int]]]:
    """Two views of a hand: its sets, and its draws to a straight or a flush.

    Each is a kind, and the weight of each rank whose unseen copies tell hands of that kind apart.
    """
    counts = Counter(hand)
    kickers = [rank for rank in counts if counts[rank] < max(counts.values())]
    # As digits of one number: the copies left of the largest sets, then those of the kickers.
    stride = COPIES * len(kickers) + 1
    sets = {rank: 1 if rank in kickers else stride for rank in counts}

    straights = [s for s in _STRAIGHTS if len(counts) == len(hand) and counts.keys() <= s]
    wanted = {rank: 1 for s in straights if len(hand) == 4 for rank in s - counts.keys()}
    draws = (_shape(hand), suited, len(straights), suited and _ROYAL in straights)
    return [(_shape(hand), sets), (draws, wanted)]


def _classes() -> tuple[Ints, Ints, int]:
    first = np.zeros((len(HANDS), 2, 2), np.int32)
    outs = np.zeros((len(HANDS), 2, len(RANKS)), np.int32)
    starts: dict[object, int] = {}
    total = 0
    for number, hand in enumerate(HANDS):
        for suited in (0, 1):
            for view, (kind, weights) in enumerate(_describe(hand, bool(suited))):
                if kind not in starts:
                    starts[kind] = total
                    total += COPIES * sum(weights.values()) + 1
                first[number, suited, view] = starts[kind]
                for rank, weight in weights.items():
                    outs[number, view, rank] = weight
    return first, outs, total


GROWN = _grown()
POINTS = _points()
# A line's class in each view is FIRST[hand, suited, view] + OUTS[hand, view] @ unseen ranks.
FIRST, OUTS, CLASSES = _classes()
