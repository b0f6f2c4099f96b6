"""`python -m games.house.measure`: the figures that docs/house.md publishes."""

import argparse
import sys
import time
from collections.abc import Sequence
from hashlib import sha256
from statistics import fmean, stdev

from games.house.arguments import use_one_thread, whole_number
from games.house.habits import habits
from games.house.levels import LEVELS
from games.rules import PILE_SIZE, Run, deal


def seeds(series: str, count: int) -> list[str]:
    """Seeds that anyone can make again. Training never deals from a seed, so all are fresh."""
    return [sha256(f"{series}:{number}".encode()).hexdigest() for number in range(count)]


def _mean(values: Sequence[float]) -> str:
    return f"{fmean(values):.1f} ± {stdev(values) / len(values) ** 0.5:.1f}"


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m games.house.measure", description=__doc__)
    parser.add_argument("--level", type=int, choices=LEVELS, nargs="+", help="default: all")
    parser.add_argument("--runs", type=whole_number(2), default=500, help="default: 500")
    parser.add_argument("--series", default="house", help="another word gives other seeds")
    parser.add_argument("--review", action="store_true", help="also review every run")
    parser.add_argument("--habits", action="store_true", help="also say how the level plays")
    options = parser.parse_args(argv)

    use_one_thread()
    from games.house.player import play
    from games.house.review import review_run

    deals = [tuple(deal(seed)) for seed in seeds(options.series, options.runs)]
    for level in options.level or LEVELS:
        started = time.process_time()
        moves = [play(level, cards) for cards in deals]
        ms = (time.process_time() - started) * 1000 / (len(deals) * PILE_SIZE)
        runs = [Run(cards).play(cells) for cards, cells in zip(deals, moves, strict=True)]
        scores = [run.score for run in runs]
        print(
            f"level {level}: mean {_mean(scores)} (standard error), deviation {stdev(scores):.0f}, "
            f"{min(scores)} to {max(scores)}, {len(runs)} runs, {ms:.1f} ms of CPU a move"
        )
        if options.review:
            reviews = list(map(review_run, deals, moves))
            lost = [sum(move["loss"] for move in review) for review in reviews]
            print(f"  points lost in a run: {_mean(lost)}")
            print(f"  expected at the first card: {_mean([r[0]['expected'] for r in reviews])}")
        if options.habits:
            print(*(f"  {line}" for line in habits(runs)), sep="\n")
        sys.stdout.flush()
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
