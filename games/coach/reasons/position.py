"""What a player knows before a move, and what each empty cell would do with the card."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from games.coach.reasons.kinds import Cells
from games.coach.reasons.reach import CENTRE, STAR, STAR_CELLS, to_close
from games.rules import CELLS, LINES, PILE_SIZE, CellTaken, NoSuchCell
from games.rules import grid as grids
from games.rules.cards import PACK, PACKS

Board = Mapping[str, str]

# The line of the star that each of its 16 other cells lies in.
ARM_OF = {cell: line for line in STAR for cell in line if cell != CENTRE}


def ranks_in(board: Board, line: Cells) -> Counter[str]:
    return Counter(board[cell][0] for cell in line if cell in board)


def gaps_in(board: Board, *lines: Cells) -> int:
    """The empty cells of these lines. Filling them may take more cards: see `reach`."""
    return len({cell for line in lines for cell in line if cell not in board})


def is_paired(board: Board, cell: str) -> bool:
    """Whether this card of the star has another of its rank in a line of the star."""
    return any(ranks_in(board, line)[board[cell][0]] > 1 for line in STAR if cell in line)


def grid_of(board: Board) -> grids.Grid:
    return tuple(map(board.get, CELLS))


@dataclass(frozen=True)
class Position:
    """`seen` is every card turned before `card`. The pile is no part of it."""

    board: Board
    card: str
    seen: Sequence[str]

    @property
    def to_come(self) -> int:
        return PILE_SIZE - len(self.seen) - 1

    @cached_property
    def unseen(self) -> Counter[str]:
        return Counter(PACK * PACKS) - Counter([*self.seen, self.card])

    def unseen_of(self, rank: str) -> int:
        return sum(copies for card, copies in self.unseen.items() if card[0] == rank)

    def paying_more(self, cell: str, points: int) -> int:
        """How many unseen cards would earn more than `points` on this cell, as the grid stands."""
        grid = grid_of(self.board)
        return sum(
            copies
            for card, copies in self.unseen.items()
            if grids.points(grids.full_lines(grids.put(grid, cell, card), cell)) > points
        )

    def next_card_earns(self, board: Board) -> float:
        """What the next card earns at once on this grid, on average, on the cell that pays most."""
        grid = grid_of(board)
        ready = {cell for line in LINES if gaps_in(board, line) == 1 for cell in line} - set(board)

        def most(card: str) -> int:
            pays = (grids.full_lines(grids.put(grid, cell, card), cell) for cell in ready)
            return max(map(grids.points, pays), default=0)

        return sum(n * most(card) for card, n in self.unseen.items()) / self.unseen.total()


class Option:
    """The face-up card on one cell."""

    def __init__(self, position: Position, cell: str) -> None:
        if cell not in CELLS:
            raise NoSuchCell(cell)
        if cell in position.board:
            raise CellTaken(cell)
        self.cell = cell
        board = {**position.board, cell: position.card}
        self.completed = grids.full_lines(grid_of(board), cell)
        self.lines = tuple(line.cells for line in self.completed)
        self.points = grids.points(self.completed)
        self.multiplier = grids.multiplier(self.completed)

        gone = {each for line in self.lines for each in line}
        self.after: Board = {each: card for each, card in board.items() if each not in gone}
        self.filled = frozenset(self.after)
        self._to_come = position.to_come
        # Of the cards that the move takes from the star, those with and without a match.
        taken = [is_paired(position.board, each) for each in gone - {cell} if each in STAR_CELLS]
        self.paired_taken, self.odd_taken = taken.count(True), taken.count(False)

        # The line of the star where the card stays, and the ranks that it finds there.
        self.arm = None if self.lines else ARM_OF.get(cell)
        self.company = ranks_in(position.board, self.arm or ())
        self.matches = self.company[position.card[0]]
        self.ranks = len({*self.company, position.card[0]})

    @property
    def to_close(self) -> int:
        """The fewest cards that close the whole star afterwards."""
        return to_close(self.filled)

    @property
    def star_in_time(self) -> bool:
        return gaps_in(self.after, *STAR) <= self._to_come and self.to_close <= self._to_come

    @property
    def is_outside(self) -> bool:
        """Whether the card stays on one of the eight cells outside the star."""
        return not self.lines and self.cell != CENTRE and self.arm is None

    @property
    def closes(self) -> bool:
        return self.cell == CENTRE and bool(self.lines)
