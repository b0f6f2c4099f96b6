"""The house keeps the rules as arrays, for speed. They must agree with `games.rules`."""

import random

import numpy as np
import pytest

from games.house.features import SYMMETRIES
from games.house.hands import HANDS, POINTS
from games.house.network import network_of
from games.house.positions import EMPTY, position, turn_next
from games.house.search import glance
from games.rules import CELLS, PILE_SIZE, figure_of
from games.rules.cards import PACK, RANKS
from tests.games.house.runs import empty_cells, house_run, known, random_run


def moments():
    runs = (random_run(0), random_run(1), house_run(4, 0), house_run(5, 0))
    return [run.until(n) for run in runs for n in range(PILE_SIZE)]


def test_every_line_is_worth_what_the_rules_say():
    chance = random.Random(1)
    for number, hand in enumerate(HANDS):
        for rank in range(len(RANKS)) if len(hand) == 4 else ():
            mixed = chance.sample("cd" + "".join(chance.choices("cdhs", k=3)), 5)
            for suited, suits in enumerate((mixed, chance.choice("cdhs") * 5)):
                cards = [RANKS[r] + suit for r, suit in zip((*hand, rank), suits, strict=True)]
                assert POINTS[number, rank, suited] == figure_of(cards).points, cards


def test_every_move_scores_and_clears_as_the_rules_say():
    multipliers = set()
    for run in moments():
        here = position(*known(run))
        points = here.points()[0]
        cells = np.flatnonzero(np.isfinite(points))
        assert [CELLS[cell] for cell in cells] == empty_cells(run)
        for cell, cards in zip(cells, here.place(np.zeros_like(cells), cells).cards, strict=True):
            move = run.place(CELLS[cell]).placements[-1]
            assert points[cell] == move.points
            assert tuple(None if card == EMPTY else PACK[card] for card in cards) == move.grid
            multipliers.add(move.multiplier)
    assert multipliers == {0, 1, 2, 3, 4}


def test_a_small_plan_counts_only_its_best_lines():
    row = {"b1": "Kd", "c1": "Kh", "d1": "4c", "e1": "4s"}
    column = {"a2": "9c", "a3": "9d", "a4": "2h", "a5": "7s"}
    here = position(row | column, "Ks", [*row.values(), *column.values()])
    assert [here.points(plan)[0, 0] for plan in (1, 2, 3, 4)] == [80, 180, 180, 180]


def test_the_next_card_is_drawn_from_those_not_seen():
    following, _, chance = turn_next(position({}, "Ah", ["Ah", "Kd"]).grids)
    chances = {PACK[card]: share for card, share in zip(following.card, chance, strict=True)}
    assert "Ah" not in chances
    assert (chances["Kd"], chances["2c"], chance.sum()) == pytest.approx((1 / 101, 2 / 101, 1))


def test_the_shortcut_for_quiet_moves_gives_the_value_of_the_whole_grid():
    network = network_of(5)
    for run in moments()[::3]:
        if run.placed < PILE_SIZE - 1:
            here = position(*known(run))
            cells = np.flatnonzero(here.grids.cards[0] == EMPTY)
            whole = network.value(here.place(np.zeros_like(cells), cells))
            assert network.values_after(here)[0, cells] == pytest.approx(whole, abs=0.05)


def test_turning_or_flipping_the_grid_moves_the_values_with_it():
    board, card, seen = known(random_run(2).until(13))
    values = glance(network_of(5), position(board, card, seen))[0]
    assert len({tuple(moved) for moved in SYMMETRIES}) == 8
    for moved in SYMMETRIES:
        turned = {CELLS[moved[CELLS.index(cell)]]: held for cell, held in board.items()}
        there = glance(network_of(5), position(turned, card, seen))[0]
        assert there[moved] == pytest.approx(values, abs=0.05)
