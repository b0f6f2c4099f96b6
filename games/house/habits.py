"""What a player really does, counted over whole runs."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean, median

from games.rules import CELLS, LINES, Figure, Placement, Run
from games.rules.grid import Grid

CENTRE = "c3"
STAR = [line for line in LINES if CENTRE in line]
ARMS = {cell for line in STAR for cell in line} - {CENTRE}

# A move, and the grid that it was made on.
Move = tuple[Grid, Placement]


def habits(runs: Sequence[Run]) -> Iterator[str]:
    """Lines of text, one fact each."""
    moves = [(run.until(move.n).grid, move) for run in runs for move in run.placements]
    yield from _clears(runs)
    yield from _figures([move for _, move in moves])
    yield from _placing(runs, moves)
    yield from _centre(moves)


def _shares(items: Iterable[object], most: int = 8) -> str:
    counts = Counter(items)
    return ", ".join(f"{item} {n / counts.total():.0%}" for item, n in counts.most_common(most))


def _region(cell: str) -> str:
    if cell not in ARMS:
        return "centre" if cell == CENTRE else "outside the star"
    kind = "middle line" if "c" in cell or "3" in cell else "diagonal"
    return f"{kind}, {'edge' if set(cell) & set('ae15') else 'inner'} cell"


def _ranks(grid: Grid, cells: Iterable[str]) -> Counter[str]:
    return Counter(card[0] for cell in cells if (card := grid[CELLS.index(cell)]))


def _clears(runs: Sequence[Run]) -> Iterator[str]:
    clears = [move for run in runs for move in run.placements if move.lines]
    total = sum(run.score for run in runs) or 1
    for multiplier in sorted({move.multiplier for move in clears}, reverse=True):
        points = [move.points for move in clears if move.multiplier == multiplier]
        yield (
            f"x{multiplier}: {sum(points) / total:.1%} of points, "
            f"{len(points) / len(runs):.2f} a run, {fmean(points):.0f} points each"
        )
    series = [[move for move in run.placements if move.lines] for run in runs]
    yield "lines in each clear of a run: " + _shares(
        "-".join(str(len(move.lines)) for move in run) for run in series
    )
    for index in range(3):
        if nth := [run[index] for run in series if len(run) > index]:
            yield f"clear {index + 1}, at card: {_shares((move.n + 1 for move in nth), 5)}"
            yield f"clear {index + 1}, on cell: {_shares(_region(move.cell) for move in nth)}"


def _figures(moves: Sequence[Placement]) -> Iterator[str]:
    lines = [(line.figure, move.multiplier) for move in moves for line in move.lines]
    total = sum(move.points for move in moves) or 1
    for figure in Figure:
        if multipliers := [multiplier for made, multiplier in lines if made is figure]:
            yield (
                f"{figure}: {len(multipliers) / len(lines):.1%} of lines, "
                f"{figure.points * sum(multipliers) / total:.1%} of points"
            )


def _placing(runs: Sequence[Run], moves: Sequence[Move]) -> Iterator[str]:
    yield "card 1 goes: " + _shares(_region(move.cell) for _, move in moves if move.n == 0)
    yield "cards 1-8 go: " + _shares(_region(move.cell) for _, move in moves if move.n < 8)
    matching, strangers = [], []
    for grid, move in moves:
        if move.n >= 16:
            continue
        rank = move.card[0]
        arms = [[cell for cell in line if cell != CENTRE] for line in STAR]
        room = [cells for cells in arms if _ranks(grid, cells).total() < len(cells)]
        homes = [cells for cells in room if rank in _ranks(grid, cells)]
        chosen = next((_ranks(grid, cells) for cells in arms if move.cell in cells), None)
        if homes:
            matching.append("joins it" if any(move.cell in c for c in homes) else "goes elsewhere")
        elif chosen is None:
            strangers.append(_region(move.cell))
        else:
            strangers.append("a line with a pair" if _has_pair(chosen) else "a line with no pair")
    yield f"cards 1-16 whose rank is in a line of the star with room: {_shares(matching)}"
    yield f"other cards 1-16 go: {_shares(strangers)}"
    for start, end in ((0, 12), (12, 20), (20, 30), (30, 38), (38, 50)):
        outside = sum(start <= m.n < end and m.cell not in {*ARMS, CENTRE} for _, m in moves)
        yield f"cards {start + 1}-{end} put outside the star: {outside / len(runs):.2f} a run"
    left = fmean(sum(card is not None for card in run.grid) for run in runs)
    yield f"cards left on the grid at the end: {left:.1f}"


def _has_pair(ranks: Counter[str]) -> bool:
    return len(ranks) < ranks.total()


def _centre(moves: Sequence[Move]) -> Iterator[str]:
    ready = [(grid, move) for grid, move in moves if _ranks(grid, ARMS).total() == len(ARMS)]
    for name, fits in (("matches a pair or better", True), ("matches none", False)):
        taken = [
            "closes" if move.cell == CENTRE else "waits"
            for grid, move in ready
            if any(_ranks(grid, line)[move.card[0]] > 1 for line in STAR) == fits
        ]
        if taken:
            yield f"with only the centre left, on a card that {name}: {_shares(taken)}"
    if stars := [move.points for _, move in moves if len(move.lines) == len(STAR)]:
        yield f"a four-line clear earns: median {median(stars):.0f}, most {max(stars)}"
