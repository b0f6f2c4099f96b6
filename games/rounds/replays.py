"""Replaying a whole field again and again, at the cost of the new moves alone."""

from functools import lru_cache

from games import rules


class Replays:
    """Keeps the last move read of each run of one deal."""

    def __init__(self, seed: str) -> None:
        self.cards = tuple(rules.deal(seed))
        self._known: dict[str, tuple[str, tuple[rules.Placement, ...]]] = {}

    def resumed(self, duel_id: str, cells: str) -> rules.Run:
        """It has the grid, the score and the next card of that run, but not its earlier moves."""
        known, last = self._known.get(duel_id, ("", ()))
        if not cells.startswith(known):
            known, last = "", ()
        # A move holds the grid and the score that it left, so a run can go on from it alone.
        before = rules.Run(self.cards[len(known) // 2 - len(last) :], last)
        run = before.play(split(cells[len(known) :]))
        self._known[duel_id] = cells, run.placements[-1:]
        return run


def split(cells: str) -> list[str]:
    return [cells[at : at + 2] for at in range(0, len(cells), 2)]


replays_of = lru_cache(maxsize=64)(Replays)
