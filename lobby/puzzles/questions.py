"""A position with an answer, whether it is a shipped puzzle or a mistake of one's own."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext_noop as _

from games.coach.reasons import Position, explain, explain_best
from games.coach.shapes import Why
from games.core.refusals import Refusal
from games.house.puzzles.collection import Puzzle, collection
from games.rules import CELLS, Run


class Verdict(NamedTuple):
    cell: str
    right: bool
    loss: int
    why: Why


class Question(NamedTuple):
    run: Run
    # The right cells, the best first, and what cells lose. A right one may be left out.
    best: list[str]
    losses: Mapping[str, int]

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Question":
        return cls(puzzle.run(), puzzle.best, puzzle.losses)

    @property
    def card(self) -> str:
        return self.run.cards[self.run.placed]

    @property
    def seen(self) -> list[str]:
        return list(self.run.cards[: self.run.placed])

    def judge(self, cell: str) -> Verdict:
        board = self.run.board
        if cell not in CELLS:
            raise Refusal("invalid", _("Choose an empty cell, from a1 to e5."))
        if cell in board:
            raise Refusal("cell_taken")
        if cell in self.best:
            refused = [each for each in self.losses if each not in self.best]
            nearest_first = sorted(refused, key=self.losses.__getitem__)
            why = explain_best(Position(board, self.card, self.seen), cell, nearest_first)
            return Verdict(cell, True, 0, why)
        why = explain(board, self.card, self.seen, self.best[0], cell)
        return Verdict(cell, False, self.losses[cell], why)


def find(puzzle_id: int) -> Puzzle:
    if puzzle_id not in collection():
        raise Refusal("not_found")
    return collection()[puzzle_id]
