"""Many positions at once, as arrays: the rules in the form that a search needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from games.house.features import LINE_CELLS, STAR_LINES, THROUGH
from games.house.hands import GROWN, POINTS, Floats, Ints
from games.rules import CELLS, PILE_SIZE, NoSuchCell, PileEmpty
from games.rules.cards import PACK, PACKS, RANKS, SUITS

Flags = NDArray[np.bool_]
Picks = NDArray[np.intp]

EMPTY = -1
# The rank of EMPTY is -1, which reads the last column.
_GROWN_OR_SAME = np.column_stack([GROWN, np.arange(len(GROWN), dtype=np.int32)])
# For products, which are much faster in floats.
_THROUGH = THROUGH.astype(np.float32)
_NUMBER = {card: number for number, card in enumerate(PACK)}


@dataclass(frozen=True)
class Grids:
    """Grids that have all had the same number of cards turned."""

    cards: Ints  # [grid, cell]: a place in PACK, or EMPTY
    unseen: Ints  # [grid, card]: copies not turned yet
    turned: int

    def __len__(self) -> int:
        return len(self.cards)

    def __getitem__(self, which: slice | Picks) -> "Grids":
        return Grids(self.cards[which], self.unseen[which], self.turned)

    @cached_property
    def hands(self) -> Ints:
        """[grid, line]"""
        hands = np.zeros((len(self), len(LINE_CELLS)), np.int32)
        ranks = self.cards // len(SUITS)
        for cells in LINE_CELLS.T:
            hands = _GROWN_OR_SAME[hands, ranks[:, cells]]
        return hands

    @cached_property
    def suits(self) -> Ints:
        """[grid, line]: one bit for each suit that it holds."""
        bits = np.where(self.cards == EMPTY, 0, 1 << self.cards % len(SUITS))
        return np.asarray(np.bitwise_or.reduce(bits[:, LINE_CELLS.T], axis=1), np.int32)

    @cached_property
    def ready(self) -> Flags:
        """[grid, line]: whether one more card completes it."""
        return np.asarray((self.cards == EMPTY) @ _THROUGH == 1)

    @cached_property
    def unseen_ranks(self) -> Ints:
        """[grid, rank]"""
        return np.asarray(self.unseen.reshape(-1, len(RANKS), len(SUITS)).sum(axis=2), np.int32)


def suited(suits: Ints) -> Ints:
    """1 where a line could still be a flush."""
    return np.asarray(suits & (suits - 1) == 0, np.int32)


@dataclass(frozen=True)
class Positions:
    """Grids, each with a face-up card that already counts as turned."""

    grids: Grids
    card: Ints

    def __getitem__(self, which: slice | Picks) -> "Positions":
        return Positions(self.grids[which], self.card[which])

    @cached_property
    def rank(self) -> Ints:
        return self.card // len(SUITS)

    @cached_property
    def suited(self) -> Ints:
        """[position, line]: 1 where it would be suited with the card in it."""
        return suited(self.grids.suits | 1 << self.card[:, None] % len(SUITS))

    def points(self, plan: int = 4) -> Floats:
        """[position, cell]: what the card earns from its best `plan` lines; -inf if filled."""
        lines = POINTS[self.grids.hands, self.rank[:, None], self.suited]
        if plan < len(STAR_LINES):
            best = np.sort(lines[:, None] * THROUGH)[..., -plan:]
            points = best.sum(axis=2) * (best > 0).sum(axis=2)
        else:
            points = (lines.astype(np.float32) @ _THROUGH.T) * ((lines > 0) @ _THROUGH.T)
        return np.where(self.grids.cards == EMPTY, points, -np.inf).astype(np.float32)

    def place(self, which: Picks, cells: Picks) -> Grids:
        """The grid that position `which[i]` leaves when its card goes on `cells[i]`."""
        after = self.grids[which]
        after.cards[np.arange(len(which)), cells] = self.card[which]
        after.cards[(self.grids.ready[which] * THROUGH[cells]) @ THROUGH.T > 0] = EMPTY
        return after


def turn_next(grids: Grids) -> tuple[Positions, Picks, Floats]:
    """Every position that the next card can make, with the grid it comes from and its chance."""
    which, card = np.nonzero(grids.unseen)
    chance = grids.unseen[which, card] / (PACKS * len(PACK) - grids.turned)
    unseen = grids.unseen[which]
    unseen[np.arange(len(which)), card] -= 1
    after = Grids(grids.cards[which], unseen, grids.turned + 1)
    return Positions(after, card.astype(np.int32)), which, chance.astype(np.float32)


def position(board: Mapping[str, str], card: str, seen: Sequence[str]) -> Positions:
    """One position, from what a player knows. Raises `ValueError` if no run could reach it."""
    if len(seen) >= PILE_SIZE:
        raise PileEmpty
    for cell in board:
        if cell not in CELLS:
            raise NoSuchCell(cell)
    earlier, on_grid = _count(seen), _count(list(board.values()))
    unseen = PACKS - earlier - _count([card])
    if unseen.min() < 0:
        raise ValueError(f"two packs do not hold that many of {PACK[unseen.argmin()]}")
    if (on_grid > earlier).any():
        raise ValueError("the grid holds a card that was never turned")
    cards = np.array([[_NUMBER[board[cell]] if cell in board else EMPTY for cell in CELLS]], "i4")
    if (cards[:, LINE_CELLS] != EMPTY).all(axis=2).any():
        raise ValueError("the grid holds a full line")
    return Positions(Grids(cards, unseen[None], len(seen) + 1), np.array([_NUMBER[card]], "i4"))


def _count(cards: Sequence[str]) -> Ints:
    counts = np.zeros(len(PACK), np.int32)
    for card in cards:
        if card not in _NUMBER:
            raise ValueError(f"{card!r:.20} is not a card: write rank then suit, as in 'Ah'")
        counts[_NUMBER[card]] += 1
    return counts
