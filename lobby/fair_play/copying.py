"""Runs that repeat an earlier one of their round, even turned or mirrored."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product

from games.rules import CELLS

# Beginners who fill the grid in reading order play alike, and score less than this.
LEAST_SCORE = 300
LEAST_MOVES = 30
ALIKE = 0.8
# Only runs that share such a stretch are compared, with the first few that have it.
# It is short enough that runs which are ALIKE always share one.
_STRETCH = 4
_COMPARED = 10

Cells = tuple[str, ...]


def _symmetry(across: int, down: int, turned: bool) -> dict[str, str]:
    def image(cell: str) -> str:
        column, row = "abcde".index(cell[0]), "12345".index(cell[1])
        column, row = (row, column) if turned else (column, row)
        return "abcde"[::across][column] + "12345"[::down][row]

    return {cell: image(cell) for cell in CELLS}


_SYMMETRIES = [_symmetry(*how) for how in product((1, -1), (1, -1), (False, True))]


def copies(runs: Iterable[tuple[str, Cells]]) -> Iterator[tuple[str, str]]:
    """From each entry's id and cells, the earliest first: the ids of each copy and its original."""
    having: dict[tuple[int, Cells], list[tuple[str, Cells]]] = defaultdict(list)
    for duel_id, cells in runs:
        images = [tuple(symmetry[cell] for cell in cells) for symmetry in _SYMMETRIES]
        originals = (
            earlier_id
            for image in images
            for stretch in _stretches(image)
            for earlier_id, earlier in having.get(stretch, [])[:_COMPARED]
            if _repeats(image, earlier)
        )
        if original := next(originals, None):
            yield duel_id, original
        for stretch in _stretches(cells):
            having[stretch].append((duel_id, cells))


def _stretches(cells: Cells) -> list[tuple[int, Cells]]:
    return [(n, cells[n : n + _STRETCH]) for n in range(0, len(cells) - _STRETCH + 1, _STRETCH)]


def _repeats(cells: Cells, earlier: Cells) -> bool:
    same = [one == other for one, other in zip(cells, earlier, strict=False)]
    return len(same) >= LEAST_MOVES and sum(same) >= ALIKE * len(same)
