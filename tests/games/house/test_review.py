import json
from collections import Counter
from functools import cache
from statistics import fmean

import pytest

from games.house.levels import LEVELS, STRONGEST
from games.house.review import cell_values, review_run
from games.rules import CellTaken
from games.rules.cards import PACK
from tests.games.house.runs import DEALS, empty_cells, house_run, known


@cache
def review(level):
    return review_run(DEALS[0], [move.cell for move in house_run(level, 0).placements])


def test_each_move_is_judged_against_every_empty_cell():
    run = house_run(2, 0)
    assert json.loads(json.dumps(review(2), allow_nan=False)) == review(2)
    for verdict, move in zip(review(2), run.placements, strict=True):
        losses, before = verdict["losses"], run.until(move.n)
        assert (verdict["n"], verdict["cell"]) == (move.n, move.cell)
        assert list(losses) == empty_cells(before)
        assert losses[verdict["best"]] == min(losses.values()) == 0
        assert verdict["loss"] == losses[move.cell] == round(verdict["loss"], 1)
        assert verdict["expected"] >= before.score


def test_the_strongest_level_always_plays_the_best_cell():
    assert all(move["cell"] == move["best"] and move["loss"] == 0 for move in review(5))
    assert review(5)[-1]["expected"] == house_run(5, 0).score


def test_points_lost_rank_the_levels():
    lost = [sum(move["loss"] for move in review(level)) for level in LEVELS]
    assert lost == sorted(lost, reverse=True)


def test_the_first_card_promises_about_the_strongest_level_s_mean():
    expected = fmean(max(cell_values({}, card, []).values()) for card in PACK[::9])
    assert expected == pytest.approx(STRONGEST.mean, rel=0.1)


def test_a_short_run_is_judged_without_the_cards_that_followed():
    cells = [move["cell"] for move in review(2)[:4]]
    assert review_run([*DEALS[0][:4], *DEALS[1][4:]], cells) == review(2)[:4]
    assert review_run(DEALS[0], []) == []


def test_a_mirror_image_of_the_best_cell_loses_nothing():
    best = review(5)[0]["best"]
    mirror = "edcba"["abcde".index(best[0])] + str(6 - int(best[1]))
    assert mirror != best
    assert review_run(DEALS[0], [mirror])[0]["loss"] == 0


def test_the_last_two_cards_are_worked_out_exactly():
    run = house_run(5, 1).until(48)
    unseen = Counter(PACK * 2) - Counter(run.cards[:49])
    values = cell_values(*known(run))
    assert max(values.values()) > 0
    for cell, value in values.items():
        after = run.place(cell)
        last = [
            max(after._replace(cards=(*run.cards[:49], card)).previews().values(), default=0)
            for card in unseen.elements()
        ]
        assert value == pytest.approx(after.score - run.score + fmean(last), abs=0.01)


def test_an_illegal_run_is_refused():
    with pytest.raises(CellTaken):
        review_run(DEALS[0], ["a1", "a1"])
