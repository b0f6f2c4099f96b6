"""Measure how soon foresight finds simulated scouts, and whether it accuses honest players."""

import argparse
import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from hashlib import sha256
from itertools import count, cycle, islice
from random import Random
from statistics import fmean, median, quantiles

from games.house.arguments import use_one_thread, whole_number
from games.house.fair_play import OPENS_A_CASE, foresight, odds_by_run
from games.house.levels import LEVELS
from games.rules import PILE_SIZE, Run, deal

Play = Callable[[Sequence[str]], list[str]]
Bets = list[float]

CAREER = 40
HONEST_PAST = 100
DRAWS = 300


def deals(name: str) -> Iterable[list[str]]:
    return (deal(sha256(f"foresight {name} {n}".encode()).hexdigest()) for n in count())


def played(play: Play, cards: Sequence[str]) -> Run:
    return Run(tuple(cards)).play(play(cards))


def bets_on(run: Run) -> Bets:
    from games.house.luck import Weighing

    return [sum(map(math.log, stake)) for stake in Weighing(run, PILE_SIZE, {}).bets.T]


def runs_to_a_case(past: list[Bets], pool: list[Bets], random: Random) -> float:
    odds = odds_by_run(past + random.choices(pool, k=100))[len(past) :]
    return next((n for n, each in enumerate(odds, 1) if each >= OPENS_A_CASE), math.inf)


def report_scout(name: str, play: Play, size: int, honest: list[Bets]) -> None:
    runs = [played(play, cards) for cards in islice(deals(name), size)]
    pool, random = [bets_on(run) for run in runs], Random(name)
    print(f"{name}: {size} runs, mean score {fmean(run.score for run in runs):.0f}")
    for past in (0, HONEST_PAST):
        found = [runs_to_a_case(random.choices(honest, k=past), pool, random) for _ in range(DRAWS)]
        print(
            f"  after {past} honest runs, a case in a median of {median(found):.0f} runs, and "
            f"{quantiles(found, n=10)[-1]:.0f} nine times in ten ({DRAWS} careers drawn from them)"
        )


def report_chooser(play: Play, other: Play, size: int) -> None:
    """An honest player who reads a rival's public score first, and plays one deal in four."""
    offered = sorted(islice(deals("chooser"), 4 * size), key=lambda c: -played(other, c).score)
    pool, random = [bets_on(played(play, cards)) for cards in offered[:size]], Random(0)
    for length in (CAREER, 365):
        odds = [foresight(random.choices(pool, k=length)) for _ in range(DRAWS)]
        opened = sum(each >= OPENS_A_CASE for each in odds)
        print(
            f"chooser: {size} runs; of {DRAWS} careers of {length} drawn from them, "
            f"{opened} open a case; median odds {median(odds):.1f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.foresight", description=__doc__)
    parser.add_argument("--runs", type=whole_number(2), default=80, help="of each kind of scout")
    parser.add_argument("--careers", type=whole_number(1), default=50, help="of honest players")
    options = parser.parse_args()
    use_one_thread()
    from games.house import player, scouts

    # The strongest level is slow, so it plays one career in 25.
    levels = islice(cycle([*sorted(LEVELS, reverse=True), *[1, 2, 3, 4] * 5]), options.careers)
    honest: list[Bets] = []
    for n, level in enumerate(levels, 1):
        play = partial(player.play, level)
        career = [bets_on(played(play, cards)) for cards in islice(deals(f"honest {n}"), CAREER)]
        honest += career
        print(f"honest career {n}, level {level}: highest odds {foresight(career):.1f}")
        if n == min(3, options.careers):
            report_scout("whole pile", scouts.knowing_all, options.runs, honest)
            wide = partial(scouts.knowing_all, width=256)
            report_scout("whole pile, wide search", wide, options.runs // 2, honest)
            report_scout("two ahead", partial(scouts.knowing_next, 2), options.runs, honest)
            report_chooser(partial(player.play, 4), partial(player.play, 3), options.runs)


if __name__ == "__main__":
    main()
