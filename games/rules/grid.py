"""The 5x5 grid and its twelve lines."""

from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple

from games.rules.figures import Figure, figure_of

CELLS = tuple(column + row for row in "12345" for column in "abcde")
INDEX = {cell: index for index, cell in enumerate(CELLS)}

_ROWS = tuple(CELLS[start : start + 5] for start in range(0, 25, 5))
_COLUMNS = tuple(CELLS[start::5] for start in range(5))
LINES = (*_ROWS, *_COLUMNS, CELLS[::6], CELLS[4:21:4])

# A card or None for each of CELLS.
Grid = tuple[str | None, ...]
EMPTY: Grid = (None,) * len(CELLS)

_READERS = {line: itemgetter(*(INDEX[cell] for cell in line)) for line in LINES}
_THROUGH = {cell: [(line, _READERS[line]) for line in LINES if cell in line] for cell in CELLS}


class Line(NamedTuple):
    """A line that a card completed."""

    cells: tuple[str, ...]
    figure: Figure


def put(grid: Grid, cell: str, card: str) -> Grid:
    index = INDEX[cell]
    return (*grid[:index], card, *grid[index + 1 :])


def full_lines(grid: Grid, cell: str) -> tuple[Line, ...]:
    """The lines through this cell that hold five cards."""
    return tuple(
        Line(line, figure_of(cards))
        for line, read in _THROUGH[cell]
        if None not in (cards := read(grid))
    )


def closing_cells(grid: Grid) -> set[str]:
    """The empty cells where any card would complete a line."""
    return {
        line[cards.index(None)]
        for line, read in _READERS.items()
        if (cards := read(grid)).count(None) == 1
    }


def clear(grid: Grid, lines: Iterable[Line]) -> Grid:
    gone = {cell for line in lines for cell in line.cells}
    return tuple(None if cell in gone else card for cell, card in zip(CELLS, grid, strict=True))


def multiplier(lines: Iterable[Line]) -> int:
    return sum(line.figure is not Figure.NOTHING for line in lines)


def points(lines: Sequence[Line]) -> int:
    """What one card earns by completing these lines together."""
    return sum(line.figure.points for line in lines) * multiplier(lines)
