"""`python -m tools.coach`: how many costly moves get a reason, and whether they do cost."""

import argparse
import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from statistics import fmean, stdev
from typing import NamedTuple

import django
from django.conf import settings
from django.utils import translation

from games.coach.commentary import COSTLY
from games.coach.reasons import Kind, Position, explain
from games.house.arguments import use_one_thread, whole_number
from games.house.levels import LEVELS, STRONGEST
from games.house.measure import seeds
from games.rules import Run, deal
from tools import messages

# Coverage is published for the moves that lose this much or more.
PUBLISHED = 30
BANDS = (5, COSTLY, PUBLISHED, 60)


class Move(NamedTuple):
    level: int
    here: Position
    cell: str
    best: str
    loss: float

    def why(self):
        return explain(self.here.board, self.here.card, self.here.seen, self.best, self.cell)


def moves_of(level: int, seed: str) -> Iterator[Move]:
    from games.house.player import play
    from games.house.review import review_run

    cards = tuple(deal(seed))
    cells = play(level, cards)
    run = Run(cards).play(cells)
    for n, judged in enumerate(review_run(cards, cells)):
        here = Position(run.until(n).board, cards[n], cards[:n])
        yield Move(level, here, judged["cell"], judged["best"], judged["loss"])


def grouped(moves: list[Move], key: Callable[[Move], str]) -> dict[str, list[Move]]:
    groups = defaultdict(list)
    for move in moves:
        groups[key(move)].append(move)
    return groups


def by_kind(moves: list[Move]) -> dict[str, list[Move]]:
    groups = grouped(moves, lambda move: move.why()["kind"])
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


def by_level(moves: list[Move]) -> dict[str, list[Move]]:
    return grouped(moves, lambda move: f"level {move.level}")


def print_coverage(costly: list[Move]) -> None:
    for name, moves in {"all levels": costly, **by_level(costly)}.items():
        share = fmean(move.why()["kind"] != Kind.PREFERENCE for move in moves)
        print(f"{name}: {len(moves)} moves lose {PUBLISHED} or more, {share:.1%} with a reason")
    for kind, moves in by_kind(costly).items():
        print(f"  {kind}: {len(moves) / len(costly):.1%}")


def print_samples(moves: list[Move]) -> None:
    for move in moves:
        here = move.here
        print(f"\ncard {len(here.seen) + 1}, {here.card}: {move.cell} (x), not {move.best} (*)")
        marks = {**here.board, move.cell: "x", move.best: "*"}
        for row in "12345":
            print(*(f"{marks.get(column + row, '.'):2}" for column in "abcde"))
        for language in "en", *messages.locales():
            with translation.override(language):
                print(move.why()["text"])


def print_play_outs(moves: list[Move], piles: int) -> None:
    import numpy as np

    from games.house.play_outs import play_outs
    from games.house.positions import position

    chance, costs = np.random.default_rng(0), {}
    for move in moves:
        start = position(move.here.board, move.here.card, move.here.seen)
        costs[id(move)] = [
            -np.diff(play_outs(level, start, (move.best, move.cell), piles, chance).mean(axis=1))[0]
            for level in (STRONGEST, LEVELS[move.level])
        ]
    bands = grouped(moves, lambda move: f"loss from {max(b for b in BANDS if b <= move.loss):2}")
    costly = [move for move in moves if move.loss >= COSTLY]
    print("\nmoves: the review's loss; the loss if level 5 plays on; if their own level does")
    for name, group in (dict(sorted(bands.items())) | by_level(costly) | by_kind(costly)).items():
        if len(group) > 1:
            played = zip(*(map(float, costs[id(move)]) for move in group), strict=True)
            means = [f"{fmean(c):.0f} ± {stdev(c) / len(c) ** 0.5:.0f}" for c in played]
            print(f"  {name}, {len(group)}: {fmean(m.loss for m in group):.0f}", *means, sep="; ")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.coach", description=__doc__)
    parser.add_argument("--runs", type=whole_number(2), default=20, help="for each level")
    parser.add_argument("--series", default="reasons", help="another word gives other seeds")
    parser.add_argument("--read", type=whole_number(1), help="print this many reasons")
    parser.add_argument("--piles", type=whole_number(1), help="play each move out this often")
    options = parser.parse_args()
    use_one_thread()
    settings.configure(LOCALE_PATHS=[messages.LOCALES])
    django.setup()

    deals = seeds(options.series, options.runs)
    moves = [move for seed in deals for level in (1, 2, 3, 4) for move in moves_of(level, seed)]
    costly = [move for move in moves if move.loss >= PUBLISHED]
    print_coverage(costly)
    if options.read:
        print_samples(random.Random(0).sample(costly, min(options.read, len(costly))))
    if options.piles:
        print_play_outs([move for move in moves if move.loss >= BANDS[0]], options.piles)


if __name__ == "__main__":
    main()
