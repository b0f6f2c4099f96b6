"""What a position is about. A theme is the slug of the lesson that teaches it."""

from collections.abc import Collection

from games.house.habits import ARMS, CENTRE, STAR
from games.rules import PILE_SIZE, Run


def takes_most_points(run: Run, accepted: Collection[str]) -> bool:
    """Whether a cell that pays the most now is a right answer."""
    pays = run.previews()
    most = max(pays.values(), default=0)
    return most > 0 and any(pays.get(cell) == most for cell in accepted)


def themes_of(run: Run, accepted: Collection[str]) -> list[str]:
    """The lessons that lead to all the accepted cells, the most telling first."""
    board, rank, pays = run.board, run.cards[run.placed][0], run.previews()
    closes = {cell: len(run.place(cell).placements[-1].lines) for cell in pays}
    if takes_most_points(run, accepted):
        lines = min(closes.get(cell, 0) for cell in accepted)
        return {0: [], 1: ["pairs"], len(STAR): ["closing"]}.get(lines, ["multiplier"])
    homes = [line for line in STAR if any(board.get(cell, " ")[0] == rank for cell in line)]
    sweeps = all(cell in closes and cell != CENTRE for cell in accepted)
    builds = not sweeps and all(cell in ARMS for cell in accepted)
    fits = {
        "closing": closes.get(CENTRE) == len(STAR),
        "counting": PILE_SIZE - run.placed - len({*ARMS, CENTRE} - board.keys()) <= 1,
        "sweeping": sweeps,
        "binning": not sweeps and all(cell not in {*ARMS, CENTRE} for cell in accepted),
        "ranks": builds and all(any(cell in line for line in homes) for cell in accepted),
    }
    themes = [theme for theme in fits if fits[theme]]
    # The star's own lesson is to go on building when points are on offer.
    return [*themes, "star"] if builds and (any(pays.values()) or not themes) else themes
