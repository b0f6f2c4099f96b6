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
    run: rules.Run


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
    stored = list(runs.values_list("player", "duel", "state", "placed", "cells"))
    in_play = [placed for __, __, state, placed, __ in stored if state != RunState.DONE]
    frontier = min(in_play, default=rules.PILE_SIZE if stored else 0)
    replays = _replays(round_.seed)
    shown = [
        Shown(player, duel, state != RunState.DONE, placed, replays.of(duel, cells[: 2 * frontier]))
        for player, duel, state, placed, cells in stored
    ]
    shown.sort(key=lambda one: (-one.run.score, not one.placed))
    return Broadcast(frontier, shown)


class _Replays:
    """Keeps each run as last shown, so that a second of a round costs only its new moves."""

    def __init__(self, seed: str) -> None:
        self._cards = tuple(rules.deal(seed))
        self._known: dict[str, tuple[str, rules.Run]] = {}

    def of(self, duel_id: str, cells: str) -> rules.Run:
        """It holds the cards that were placed and no other, so it has no face-up card."""
        known, run = self._known.get(duel_id, ("", rules.Run(())))
        if known == cells:
            return run
        if not cells.startswith(known):
            known, run = "", rules.Run(())
        run = rules.Run(self._cards[: len(cells) // 2], run.placements)
        run = run.play(cells[at : at + 2] for at in range(len(known), len(cells), 2))
        self._known[duel_id] = cells, run
        return run


_replays = lru_cache(maxsize=16)(_Replays)
