"""What everyone may see of a round played together: each run as far as the frontier.

The frontier is the fewest cards placed by any run still being played, so the broadcast tells no
player of a card that they have not placed themselves.
"""

from functools import lru_cache
from typing import NamedTuple

from games import rules
from games.models import Round, Run, RunState


class Shown(NamedTuple):
    player_id: int
    duel: str
    playing: bool
    # The only fact here that goes past the frontier.
    placed: int
    score: int
    cards: tuple[str, ...]
    cells: str

    def replay(self) -> rules.Run:
        """It holds the cards that it has placed and no other, so none is face up."""
        return rules.Run(self.cards).play(_split(self.cells))


class Broadcast(NamedTuple):
    frontier: int
    # Best first, by their scores at the frontier.
    runs: list[Shown]

    @property
    def slowest(self) -> list[Shown]:
        """Those who hold the frontier where it is."""
        return [shown for shown in self.runs if shown.playing and shown.placed == self.frontier]


def of(round_: Round) -> Broadcast:
    assert round_.together, "other rounds can still be entered, so they have no frontier"
    # One statement, so that the frontier and the moves are of the same instant.
    runs = Run.objects.filter(duel__round=round_).order_by("player")
    stored = list(runs.values_list("player", "duel", "state", "placed", "score", "cells"))
    in_play = [row[3] for row in stored if row[2] != RunState.DONE]
    frontier = min(in_play, default=rules.PILE_SIZE if stored else 0)
    scorer, shown = _scorer(round_.seed), []
    for player, duel, state, placed, whole_score, all_cells in stored:
        cards, cells = scorer.cards[: min(placed, frontier)], all_cells[: 2 * frontier]
        score = whole_score if placed <= frontier else scorer.score(duel, cells)
        shown.append(Shown(player, duel, state != RunState.DONE, placed, score, cards, cells))
    shown.sort(key=lambda one: (-one.score, not one.placed))
    return Broadcast(frontier, shown)


class _Scorer:
    """Keeps the last move shown of each run, so that a second costs only the new moves."""

    def __init__(self, seed: str) -> None:
        self.cards = tuple(rules.deal(seed))
        self._known: dict[str, tuple[str, tuple[rules.Placement, ...]]] = {}

    def score(self, duel_id: str, cells: str) -> int:
        known, last = self._known.get(duel_id, ("", ()))
        if not cells.startswith(known):
            known, last = "", ()
        # A move holds the grid and the score that it left, so a run can go on from it alone.
        resumed = rules.Run(self.cards[len(known) // 2 - len(last) :], last)
        run = resumed.play(_split(cells[len(known) :]))
        self._known[duel_id] = cells, run.placements[-1:]
        return run.score


def _split(cells: str) -> list[str]:
    return [cells[at : at + 2] for at in range(0, len(cells), 2)]


_scorer = lru_cache(maxsize=64)(_Scorer)
