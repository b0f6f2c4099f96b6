"""Print the pupil's mean score after each lesson."""

import argparse
import sys
from statistics import fmean, stdev

from games.house.arguments import whole_number
from games.house.measure import seeds
from games.house.pupil.rules import Lesson, play
from games.rules import deal


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m games.house.pupil", description=__doc__)
    parser.add_argument("--runs", type=whole_number(2), default=500, help="default: 500")
    parser.add_argument("--series", default="pupil", help="another word gives other deals")
    options = parser.parse_args(argv)

    deals = [deal(seed) for seed in seeds(options.series, options.runs)]
    for lesson in Lesson:
        scores = [play(lesson, cards).score for cards in deals]
        error = stdev(scores) / len(scores) ** 0.5
        print(f"{lesson.value} {lesson.slug}: {fmean(scores):.0f} ± {error:.0f}", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
