"""Seeded deals and runs for the house's tests."""

import random
from functools import cache

from games.house.measure import seeds
from games.house.player import play
from games.rules import CELLS, Run, deal

SEEDS = seeds("tests", 40)
DEALS = [tuple(deal(seed)) for seed in SEEDS]


@cache
def house_run(level, number):
    return Run(DEALS[number]).play(play(level, DEALS[number]))


def empty_cells(run):
    return [cell for cell in CELLS if cell not in run.board]


def random_run(number):
    chance, run = random.Random(number), Run(DEALS[number])
    while run.card:
        run = run.place(chance.choice(empty_cells(run)))
    return run


def known(run):
    """What the player knows at this point of a run."""
    return run.board, run.card, run.cards[: run.placed]
