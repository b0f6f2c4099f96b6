"""Signs that a player knew the cards, or asked a program. It does not load numpy."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

# How hard each bet leans on a card's luck, for each point of it.
STAKES = (0.002, 0.005, 0.01, 0.02)
# The odds at which a case opens, and at which the player is set aside.
OPENS_A_CASE = 10_000
SETS_ASIDE = 1_000_000
# A cell that loses no more than TIE is the house's choice. One within CLOSE makes it a real one.
TIE = 0.1
CLOSE = 20
_MOST_LOG_ODDS = 690  # e to this power still fits a float


def odds_by_run(bets: Iterable[Sequence[float]]) -> list[float]:
    """The odds against honest play after each run, oldest first.

    `bets` has a row for each run: for each stake, the logarithm of what its cards' bets returned.
    A purse of 1 is split among the stakes, and among the runs at which betting may start, so that
    an honest past hides nothing. The odds are the purse. For an honest player it *ever* reaches x
    with a chance of at most 1/x, as long as no run is left out for how it went.
    """
    purses, odds = [-math.inf] * len(STAKES), []
    for n, returns in enumerate(bets):
        joining = math.log((_kept_back(n) - _kept_back(n + 1)) / len(STAKES))
        purses = [_log_sum([p, joining]) + r for p, r in zip(purses, returns, strict=True)]
        whole = _log_sum([*purses, math.log(_kept_back(n + 1))])
        odds.append(math.exp(min(whole, _MOST_LOG_ODDS)))
    return odds


def foresight(bets: Iterable[Sequence[float]]) -> float:
    """The highest odds that the runs reached. They start at 1."""
    return max([1.0, *odds_by_run(bets)])


def _kept_back(runs: int) -> float:
    """The share of the purse that is not bet yet after so many runs."""
    return 1 / math.log2(runs + 2)


def _log_sum(logs: Sequence[float]) -> float:
    top = max(logs)
    return top + math.log(sum(math.exp(each - top) for each in logs))


def real_choices(moves: Iterable[Mapping[str, Any]]) -> list[tuple[int, bool]]:
    """Each reviewed move that was a real choice: its `n`, and whether it matched the house's.

    In a real choice most cells are not the best, and one of those comes close.
    """
    choices = []
    for move in moves:
        worse = [loss for loss in move["losses"].values() if loss > TIE]
        if 2 * len(worse) > len(move["losses"]) and min(worse) < CLOSE:
            choices.append((move["n"], move["loss"] <= TIE))
    return choices


def agreement(choices: Iterable[Sequence[int]]) -> float | None:
    """The share of real choices that matched the house's, or None if there was none."""
    matched = [match for _, match in choices]
    return sum(matched) / len(matched) if matched else None
