"""How many cards it takes to complete lines, given that any full line is cleared on the way."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations

from games.coach.reasons.kinds import Cells
from games.rules import CELLS, LINES

CENTRE = "c3"
STAR = tuple(line for line in LINES if CENTRE in line)
STAR_CELLS = frozenset(cell for line in STAR for cell in line)
THROUGH = {cell: tuple(line for line in LINES if cell in line) for cell in CELLS}

Filled = frozenset[str]


def _cells(lines: Iterable[Cells]) -> Filled:
    return frozenset(cell for line in lines for cell in line)


def _full(filled: Filled) -> list[Cells]:
    return [line for line in LINES if filled.issuperset(line)]


@lru_cache(maxsize=4096)
def to_close(filled: Filled) -> int:
    """The fewest cards that end by completing all four lines of the star, the last included."""
    # A card in the centre must go first, and so must two in the bins of one outer line.
    in_the_way = [line for line in _full(filled | STAR_CELLS) if line not in STAR]
    if CENTRE in filled:
        in_the_way += STAR
    if not in_the_way:
        return len(STAR_CELLS - filled)
    return min(cards + to_close(left) for cards, left in _clearings(filled, in_the_way))


def _clearings(filled: Filled, lines: list[Cells]) -> Iterator[tuple[int, Filled]]:
    """Each way to clear some of these lines with one last card: its cards, and what it leaves."""
    groups = {
        group
        for cell in _cells(lines) - filled
        for size in range(1, len(STAR))
        for group in combinations([line for line in lines if cell in line], size)
    }
    for group in groups:
        after = filled | _cells(group)
        full = _full(after)
        # Otherwise one of them is cleared sooner, which is another of these ways.
        if any(all(cell in line for line in full) for cell in after - filled):
            yield len(after - filled), after - _cells(full)


def surely_within(filled: Filled, cards: int, last: str, lines: Iterable[Cells]) -> bool:
    """Whether filling these lines' gaps, `last` last, takes at most `cards` and clears no other."""
    after = filled | _cells(lines)
    return len(after - filled) <= cards and not _full(after - {last})


def crossings(filled: Filled, cards: int) -> list[tuple[int, tuple[Cells, ...]]]:
    """Two or three crossing lines that are surely within `cards`, each with the cards it takes.

    The most lines come first, and then the fewest cards.
    """
    found = [
        (len(_cells(lines) - filled), lines)
        for cell in CELLS
        if cell not in filled
        for size in (2, 3)
        for lines in combinations(THROUGH[cell], size)
        if surely_within(filled, cards, cell, lines)
    ]
    return sorted(found, key=lambda each: (-len(each[1]), each[0]))


def at_least(filled: Filled, lines: tuple[Cells, ...]) -> int:
    """No fewer cards can end by completing these crossing lines at once."""
    [last] = set(lines[0]).intersection(*lines)
    gaps = len(_cells(lines) - filled)
    if last not in filled:
        return gaps
    # A line must be cleared to free the cell, and what it took from `lines` put back.
    return gaps + min(
        len(line) if line in lines else 1 + len(set(line) - filled) for line in THROUGH[last]
    )


def maybe_within(filled: Filled, cards: int, size: int) -> bool:
    """False only if no `cards` cards can end by completing any `size` lines at once."""
    groups = (lines for cell in CELLS for lines in combinations(THROUGH[cell], size))
    return any(at_least(filled, lines) <= cards for lines in groups)
