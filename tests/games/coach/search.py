"""How many cards it takes to complete lines at once, by trying every way to go on.

A card that completes nothing can always be put off until its line is completed. So it is enough
to try, again and again, every set of lines that one cell completes.
"""

from functools import cache
from itertools import combinations, count

from games.rules import CELLS, LINES


def mask(cells):
    return sum(1 << CELLS.index(cell) for cell in set(cells))


MASKS = [mask(line) for line in LINES]
CENTRE = mask(["c3"])
# The last cell, and all the cells of the lines that it completes.
CLEARINGS = [
    (mask([cell]), mask(each for line in lines for each in line))
    for cell in CELLS
    for size in range(1, 5)
    for lines in combinations([line for line in LINES if cell in line], size)
]


def fewest(run, lines):
    return next(cards for cards in count(1) if within(run, lines, cards))


def within(run, lines, cards):
    wanted = frozenset(map(mask, lines))
    whole = mask(cell for line in lines for cell in line)
    # From few cards up, since a search with many to spare can wander.
    return any(_search(mask(run.board), wanted, whole, limit) for limit in range(1, cards + 1))


@cache
def _search(filled, wanted, whole, cards):
    if _floor(filled, wanted, whole) > cards:
        return False
    for last, cells in CLEARINGS:
        left = cards - (cells & ~filled).bit_count()
        gaps_after = (whole & (cells | ~filled)).bit_count()
        if filled & last or left < (gaps_after if whole & ~cells else 0):
            continue
        full = [line for line in MASKS if line & ~(filled | cells) == 0]
        if any(not line & last or line & ~cells for line in full):
            continue
        if wanted.issubset(full) or _search(filled & ~cells, wanted, whole, left):
            return True
    return False


@cache
def _floor(filled, wanted, whole):
    """Each gap takes a card. Of the star, so does each card that a clearing must take from it."""
    gaps = (whole & ~filled).bit_count()
    if len(wanted) < 4:
        return max(1, gaps)
    # Any line has three cells or more in the star, and two lines have five or more.
    doomed = [line for line in MASKS if line not in wanted and line & ~(filled | whole) == 0]
    apart = any(one & other & ~whole == 0 for one in doomed for other in doomed)
    if filled & CENTRE:
        return gaps + (8 if apart else 7 if doomed else 5)
    return gaps + (5 if apart else 3 if doomed else 0)
