"""`python -m games.house.train`: train the house's networks from nothing."""

import argparse
import sys
import time
from pathlib import Path
from statistics import fmean

from games.house.arguments import whole_number
from games.house.levels import LEVELS, Level
from games.house.network import WEIGHTS, weights_file
from games.house.train.course import COURSES, Course, new_learner, teach
from games.house.train.engine import CannotCompile

_REPORTS = 20


def train(level: Level, course: Course, seed: int, path: Path) -> None:
    learner, started = new_learner(level, course, seed), time.process_time()
    # Stopping early must not leave a half-trained network where the house plays from.
    checkpoint = path.with_suffix(".checkpoint")
    scores, reports = [], 0
    for played, score in teach(learner, level, course, seed):
        scores.append(score)
        if played * _REPORTS >= (reports + 1) * course.runs:
            learner.save(checkpoint)
            seconds = time.process_time() - started
            print(
                f"level {level.number}: {played:,} runs, mean {fmean(scores):.0f}, {seconds:.0f} s",
                flush=True,
            )
            scores, reports = [], reports + 1
    checkpoint.replace(path)


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m games.house.train", description=__doc__)
    parser.add_argument("--level", type=int, choices=LEVELS, nargs="+", help="default: all")
    parser.add_argument("--runs", type=whole_number(1), help="default: the level's full course")
    parser.add_argument("--seed", type=whole_number(0), default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="default: the package's weights")
    options = parser.parse_args(argv)
    try:
        options.out.mkdir(parents=True, exist_ok=True)
        for number in options.level or LEVELS:
            course = COURSES[number]._replace(runs=options.runs or COURSES[number].runs)
            train(LEVELS[number], course, options.seed, weights_file(number, options.out))
    except (CannotCompile, OSError) as error:
        print(f"train: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
