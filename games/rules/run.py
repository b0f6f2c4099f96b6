"""A run: one player's turn at a deal."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.rules import grid as grids
from games.rules.cards import PACK, PILE_SIZE
from games.rules.errors import CellTaken, IllegalMove, NoSuchCell, PileEmpty
from games.rules.grid import CELLS, EMPTY, INDEX, Grid, Line

# A move that arrives this long after the deadline still counts, for network lag.
GRACE_MS = 1000
# A missed card goes on the first of these that is empty. Those outside the star come first.
_OUTSIDE = ("b1", "d1", "a2", "e2", "a4", "e4", "b5", "d5")
FOR_MISSED = (*_OUTSIDE, *(cell for cell in CELLS if cell not in _OUTSIDE))


class Placement(NamedTuple):
    """One card placed, what it earned, and the score and grid that it left."""

    n: int
    card: str
    cell: str
    ms: int
    lines: tuple[Line, ...]
    points: int
    score: int
    grid: Grid
    # Placed by the server, since the card's call had ended.
    missed: bool = False

    @property
    def multiplier(self) -> int:
        return grids.multiplier(self.lines)


class Run(NamedTuple):
    """A deal and the placements made on it. Start with `Run(tuple(deal(seed)))`."""

    cards: tuple[str, ...]
    placements: tuple[Placement, ...] = ()

    @property
    def placed(self) -> int:
        return len(self.placements)

    @property
    def score(self) -> int:
        return self.placements[-1].score if self.placements else 0

    @property
    def grid(self) -> Grid:
        return self.placements[-1].grid if self.placements else EMPTY

    @property
    def board(self) -> dict[str, str]:
        """The filled cells and their cards."""
        return {cell: card for cell, card in zip(CELLS, self.grid, strict=True) if card}

    @property
    def card(self) -> str | None:
        """The face-up card, or None once the pile is empty."""
        placed = len(self.placements)
        return self.cards[placed] if placed < len(self.cards) else None

    def place(self, cell: str, ms: int = 0, missed: bool = False) -> "Run":
        """The run after the face-up card goes on `cell`, `ms` after the start."""
        card, grid = self.card, self.grid
        if not isinstance(cell, str) or cell not in INDEX:
            raise NoSuchCell(cell)
        if card is None:
            raise PileEmpty
        if grid[INDEX[cell]] is not None:
            raise CellTaken(cell)
        grid = grids.put(grid, cell, card)
        points = 0
        if lines := grids.full_lines(grid, cell):
            grid, points = grids.clear(grid, lines), grids.points(lines)
        score = self.score + points
        placement = Placement(self.placed, card, cell, ms, lines, points, score, grid, missed)
        return Run(self.cards, (*self.placements, placement))

    def miss(self, ms: int = 0) -> "Run":
        """The run after the face-up card is placed for a player who has let its call end."""
        grid = self.grid
        return self.place(next(c for c in FOR_MISSED if grid[INDEX[c]] is None), ms, missed=True)

    def play(self, cells: Iterable[str]) -> "Run":
        """The run after placing on each of `cells` in turn."""
        run = self
        for cell in cells:
            run = run.place(cell)
        return run

    def until(self, placed: int) -> "Run":
        """The run as it stood with this many cards placed."""
        return Run(self.cards, self.placements[:placed])

    def previews(self) -> dict[str, int]:
        """What the face-up card would earn on each cell where it completes a line."""
        card, grid = self.card, self.grid
        if card is None:
            return {}
        return {
            cell: grids.points(grids.full_lines(grids.put(grid, cell, card), cell))
            for cell in sorted(grids.closing_cells(grid))
        }


def score(cards: Sequence[str], cells: Sequence[str]) -> int:
    """The total after placing `cards[i]` on `cells[i]` in turn."""
    if len(cells) > PILE_SIZE:
        raise PileEmpty
    for card in cards:
        if card not in PACK:
            raise IllegalMove(f"{card!r:.20} is not a card: write rank then suit, as in 'Ah'")
    return Run(tuple(cards)).play(cells).score
