"""Fit the shares of luck on simulated players, or measure how well luck does on fresh deals."""

import argparse
import json
import sys
import time
from itertools import combinations
from random import Random
from statistics import fmean, stdev, variance
from typing import Any, NamedTuple

from games.house.arguments import use_one_thread, whole_number
from games.house.levels import LEVELS
from games.house.measure import seeds
from games.house.strength import better_of, nearest_level, strength
from games.rules import PILE_SIZE, Run, deal

STRONG = 600
APART = range(150, 275)
RUNS_A_FORM = 20


class Sample(NamedTuple):
    score: int
    # [way, trait], summed over the cards. See `games.house.luck`.
    terms: Any


def sample(player: str, seed: str) -> Sample:
    from games.house.luck import Weighing
    from games.house.sparring import PLAYERS

    cards = tuple(deal(seed))
    run = Run(cards).play(PLAYERS[player](cards))
    return Sample(run.score, Weighing(run, PILE_SIZE, {}).terms.sum(axis=0))


def fit(samples: dict[str, list[Sample]]) -> list[list[float]]:
    """The shares that leave the least of each player's variance, summed over the players."""
    import numpy as np

    terms, scores = [], []
    for runs in samples.values():
        x, y = np.array([run.terms.ravel() for run in runs]), np.array([run.score for run in runs])
        terms.append((x - x.mean(axis=0)) / y.std())
        scores.append((y - y.mean()) / y.std())
    shares = np.linalg.lstsq(np.concatenate(terms), np.concatenate(scores))[0]
    return list(shares.reshape(runs[0].terms.shape).round(3).tolist())


def report(samples: dict[str, list[Sample]]) -> None:
    """Every player has played the same deals, in the same order."""
    from games.house.luck import SHARES

    scores = {name: [run.score for run in runs] for name, runs in samples.items()}
    worths = {
        name: [run.score - float((run.terms * SHARES).sum()) for run in runs]
        for name, runs in samples.items()
    }
    left = {name: variance(worths[name]) / variance(scores[name]) for name in samples}
    for name in samples:
        luck = [score - worth for score, worth in zip(scores[name], worths[name], strict=True)]
        print(
            f"{name}: score {fmean(scores[name]):.0f}, luck {fmean(luck):.0f} ± "
            f"{stdev(luck) / len(luck) ** 0.5:.0f}, variance left {left[name]:.2f}"
        )
    strong = [left[name] for name in samples if fmean(scores[name]) >= STRONG]
    print(f"variance left from {STRONG} up: {fmean(strong):.2f}, over {len(strong)} players")
    _forms(worths)
    _verdicts(scores, worths)


def _forms(worths: dict[str, list[float]]) -> None:
    chance = Random(0)
    told = [
        nearest_level(strength(chance.choices(worths[f"level {n}"], k=RUNS_A_FORM)).value) is level
        for n, level in LEVELS.items()
        for _ in range(1000)
    ]
    print(f"levels named rightly from {RUNS_A_FORM} runs drawn at random: {fmean(told):.1%}")


def _verdicts(scores: dict[str, list[int]], worths: dict[str, list[float]]) -> None:
    by_score, verdicts = [], []
    for weak, strong in combinations(sorted(worths, key=lambda name: fmean(worths[name])), 2):
        if round(fmean(worths[strong]) - fmean(worths[weak])) in APART:
            by_score += map(int.__lt__, scores[weak], scores[strong])
            verdicts += map(better_of, worths[weak], worths[strong])
    right, wrong = (verdicts.count(seat) / len(verdicts) for seat in (1, 0))
    print(
        f"{len(verdicts)} duels, {APART.start} to {APART.stop} points apart: the score names the "
        f"stronger in {fmean(by_score):.0%}, the verdict in {right:.0%} (the weaker in {wrong:.0%})"
    )


def _time_a_pass(deals: list[str]) -> None:
    from games.house.player import play
    from games.house.review import judge_run

    runs = [(cards, play(1 + n % 4, cards)) for n, cards in enumerate(map(deal, deals))]
    judge_run(runs[0][0], runs[0][1][:1])
    seconds = []
    for cards, cells in runs:
        started = time.process_time()
        judge_run(cards, cells)
        seconds.append(time.process_time() - started)
    print(f"review and luck: {fmean(seconds):.2f} s of CPU a run, {max(seconds):.2f} s at most")


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.luck", description=__doc__)
    parser.add_argument("action", choices=["fit", "measure"])
    parser.add_argument("--runs", type=whole_number(RUNS_A_FORM), default=120, help="default: 120")
    options = parser.parse_args(argv)

    use_one_thread()
    from games.house.luck import SHARES_FILE
    from games.house.sparring import PLAYERS

    if options.action == "measure":
        deals = seeds("luck", options.runs)
        report({name: [sample(name, seed) for seed in deals] for name in PLAYERS})
        _time_a_pass(deals[:8])
        return 0
    # Level 5 is slow, and plays much like the least noisy copy of it.
    series = {name: seeds(f"fit {name}", options.runs) for name in PLAYERS if name != "level 5"}
    shares = fit({name: [sample(name, seed) for seed in each] for name, each in series.items()})
    SHARES_FILE.write_text(json.dumps(shares) + "\n", encoding="ascii")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
