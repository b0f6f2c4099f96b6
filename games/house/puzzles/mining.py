"""Finds positions with a clear answer in the house's runs, and has play-outs confirm them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from hashlib import sha256
from itertools import count
from typing import Any, NamedTuple

from games.house.network import network_of
from games.house.player import choose, play
from games.house.positions import position
from games.house.puzzles.playouts import Player, confirm
from games.house.puzzles.themes import takes_most_points, themes_of
from games.house.review import cell_values
from games.house.search import glance
from games.rules import CELLS, PILE_SIZE, Run, deal

# The levels whose runs are mined, in turn.
SOURCES = (4, 3, 4)
# To the network, every cell must be within NEAR points of the best, or FAR behind.
NEAR = 12
FAR = 45
FROM_ONE_RUN = 2


class Batch(NamedTuple):
    # Deal `k` has the SHA-256 of `series:k` as its seed.
    series: str
    size: int
    # The most puzzles with the same first theme. Taking the points solves an easy one.
    most: int
    most_easy: int = 0
    # The cards that it looks at, counted from 0.
    moves: range = range(8, PILE_SIZE)
    # The one theme that it looks for, if any.
    theme: str | None = None


# The shipped puzzles. To add some, add a batch, and the others keep their numbers.
# Clear answers are commoner late in a run, so early cards and rare themes are sought apart.
BATCHES = (
    Batch("puzzles", 382, 114, most_easy=11),
    Batch("endings", 130, 70, moves=range(30, PILE_SIZE)),
    Batch("pairs", 29, 0, most_easy=29, moves=range(8, PILE_SIZE - 1), theme="pairs"),
    Batch("multiplier", 29, 0, most_easy=29, moves=range(8, PILE_SIZE - 1), theme="multiplier"),
    Batch("binning", 24, 24, theme="binning"),
    Batch("openings", 34, 30, moves=range(8, 30)),
    Batch("middles", 18, 14, most_easy=5, moves=range(22, 30)),
)


def split(values: Mapping[str, float], slack: float = 0) -> tuple[list[str], list[str]] | None:
    """The accepted and the refused cells, best first; None unless most cells are clearly wrong."""
    top = max(values.values())
    cells = sorted(values, key=values.__getitem__, reverse=True)
    accepted = [cell for cell in cells if top - values[cell] <= NEAR + slack]
    refused = [cell for cell in cells if top - values[cell] >= FAR - slack]
    clear = len(accepted) + len(refused) == len(cells)
    return (accepted, refused) if clear and len(refused) >= max(len(accepted), 3) else None


class Miner:
    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.player = Player()
        self.tally: Counter[str] = Counter()
        self.themes: Counter[tuple[str, bool]] = Counter()

    def puzzles(self) -> Iterator[dict[str, Any]]:
        """Rows of the collection, with no id yet. The same batch always gives the same ones."""
        for number in count():
            cards = tuple(deal(sha256(f"{self.batch.series}:{number}".encode()).hexdigest()))
            whole = Run(cards).play(play(SOURCES[number % len(SOURCES)], cards))
            self.tally["runs"] += 1
            found: list[int] = []
            for n in reversed(self.batch.moves):
                # Positions a card or two apart are one puzzle twice.
                if len(found) == FROM_ONE_RUN or (found and found[-1] - n < 8):
                    continue
                if row := self._try(whole.until(n)):
                    found.append(n)
                    yield row
                    if self.tally["kept"] == self.batch.size:
                        return

    def _room_for(self, run: Run, accepted: list[str]) -> tuple[str, bool] | None:
        themes, easy = themes_of(run, accepted), takes_most_points(run, accepted)
        if self.batch.theme and self.batch.theme not in themes:
            return None
        room = self.batch.most_easy if easy else self.batch.most
        return (themes[0], easy) if themes and self.themes[themes[0], easy] < room else None

    def _try(self, run: Run) -> dict[str, Any] | None:
        board, card, seen = run.board, run.cards[run.placed], run.cards[: run.placed]
        self.tally["positions"] += 1
        # A glance costs a twentieth of the look ahead, and rules out most positions.
        quick = glance(network_of(5), position(board, card, seen))[0]
        rough = split({c: v for c, v in zip(CELLS, quick, strict=True) if c not in board}, slack=3)
        if not rough or not self._room_for(run, rough[0]):
            return None
        cells = split(cell_values(board, card, seen))
        if not cells or not (kind := self._room_for(run, cells[0])):
            return None
        accepted, refused = cells
        self.tally["candidates"] += 1
        losses = confirm(self.player, run, accepted, refused, seed=self.tally["candidates"])
        if losses is None:
            self.tally["thrown_out"] += 1
            return None
        self.tally["kept"] += 1
        self.themes[kind] += 1
        return {
            "themes": themes_of(run, accepted),
            "easy": kind[1],
            "solvers": sum(choose(level, board, card, seen) in accepted for level in range(1, 5)),
            "cards": " ".join([*seen, card]),
            "cells": " ".join(move.cell for move in run.placements),
            "best": accepted,
            "losses": losses,
        }
