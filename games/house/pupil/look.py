"""What a person takes in at a glance: the grid, the card and the number on the pile."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from games.house.habits import ARMS, CENTRE, STAR
from games.rules import CELLS, LINES, Run
from games.rules.grid import closing_cells

Cells = tuple[str, ...]

ROWS = LINES[:5]
CROSS = [line for line in STAR if len({cell[0] for cell in line}) == 1 or line in ROWS]
OUTER = [line for line in LINES if line not in STAR]
BINS = [cell for cell in CELLS if cell not in {*ARMS, CENTRE}]
# Cards that the first star leaves for the second: its 17, and a few to spare.
RESERVE = 20


class Look:
    def __init__(self, run: Run, lines: Iterable[Cells]) -> None:
        """`lines` are those that are being built."""
        assert run.card
        self.run, self.board, self.rank = run, run.board, run.card[0]
        self.lines = list(lines)
        self.empty = [cell for cell in CELLS if cell not in self.board]
        self.finishing = closing_cells(run.grid)

    def ranks(self, line: Cells) -> Counter[str]:
        return Counter(self.board[cell][0] for cell in line if cell in self.board)

    def size(self, line: Cells) -> int:
        return sum(cell in self.board for cell in line)

    def has_set(self, line: Cells) -> bool:
        """Whether it holds a pair or better."""
        return len(self.ranks(line)) < self.size(line)

    def improves(self, line: Cells) -> bool:
        """Whether the card matches a set in this line of four, or makes a full house of it."""
        ranks = self.ranks(line)
        return ranks[self.rank] > 1 or (self.rank in ranks and len(ranks) == 2)

    def quiet(self, cells: Iterable[str]) -> list[str]:
        """Those that are empty, are not the centre, and would finish no line."""
        barred = {*self.board, *self.finishing, CENTRE}
        return [cell for cell in cells if cell not in barred]

    @cached_property
    def gaps(self) -> set[str]:
        """The empty cells of the lines being built, the centre included."""
        return {cell for line in self.lines for cell in line if cell not in self.board}

    @cached_property
    def in_sets(self) -> set[str]:
        """The cells whose card has a match in its line of the star. Any other card is *odd*."""
        lines = [(line, self.ranks(line)) for line in self.lines]
        return {
            cell
            for line, ranks in lines
            for cell in line
            if cell in self.board and ranks[self.board[cell][0]] > 1
        }

    @property
    def binned(self) -> int:
        return sum(cell in self.board for cell in BINS)

    @property
    def reserve(self) -> int:
        """The cards kept for the second star, until the centre has been played."""
        return 0 if any(move.cell == CENTRE for move in self.run.placements) else RESERVE

    @cached_property
    def spare(self) -> int:
        return self.pile - len(self.gaps) - self.reserve

    @property
    def pile(self) -> int:
        """The number beside the pile, which counts the face-up card."""
        return len(self.run.cards) - self.run.placed

    def oddness(self, cell: str) -> int:
        """By how many odd cards outnumber the others, in the cell's better outer line."""
        return max(
            self.size(line) - 2 * len(self.in_sets.intersection(line))
            for line in OUTER
            if cell in line
        )

    def swept_by(self, cell: str) -> set[str]:
        """The cards of the star that leave if the card goes on `cell`."""
        lines = [line for line in OUTER if cell in line and self.size(line) == len(line) - 1]
        return {each for line in lines for each in line if each in ARMS and each != cell}
