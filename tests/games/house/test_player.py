import subprocess
import sys
from statistics import fmean

import pytest

from games.house.levels import LEVELS
from games.house.player import choose, play
from games.rules import CELLS, PILE_SIZE, Run
from games.rules.cards import PACK
from tests.games.house.runs import DEALS, house_run, known, random_run


def cells(run):
    return [move.cell for move in run.placements]


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_places_all_its_cards_legally(level):
    assert house_run(level, 0).placed == PILE_SIZE


@pytest.mark.parametrize("level", LEVELS)
def test_the_same_first_cards_get_the_same_first_moves(level):
    shared = 20
    rest = [card for card in PACK if DEALS[0][:shared].count(card) < 2]
    other = play(level, [*DEALS[0][:shared], *rest[: PILE_SIZE - shared]])
    assert other[:shared] == cells(house_run(level, 0))[:shared]
    assert other[shared:] != cells(house_run(level, 0))[shared:]


@pytest.mark.parametrize("level", LEVELS)
def test_it_can_take_over_a_grid_that_it_did_not_build(level):
    for n in (7, 23, 47, 48, 49):
        run = random_run(1).until(n)
        assert choose(level, *known(run)) in set(CELLS) - set(run.board)


@pytest.mark.slow
def test_the_levels_score_in_order_and_near_their_published_means():
    counts = {1: 40, 2: 40, 3: 40, 4: 40, 5: 6}
    means = [fmean(house_run(level, n).score for n in range(counts[level])) for level in LEVELS]
    assert means == sorted(means)
    assert means == pytest.approx([level.mean for level in LEVELS.values()], rel=0.2)


def test_higher_levels_earn_their_points_at_higher_multipliers():
    def multiplier(level):
        moves = [move for n in range(6) for move in house_run(level, n).placements]
        return fmean([move.multiplier for move in moves], [move.points for move in moves])

    multipliers = [multiplier(level) for level in LEVELS]
    assert multipliers == sorted(multipliers)


def test_the_last_card_takes_the_most_points():
    for number in range(6):
        run = house_run(5, number)
        offers = run.until(PILE_SIZE - 1).previews().values()
        assert run.placements[-1].points == max(offers, default=0)


@pytest.mark.parametrize(
    ("level", "board", "card", "seen", "complaint"),
    [
        (6, {}, "Ah", [], "levels 1 to 5"),
        (1, {}, "1h", [], "not a card"),
        (1, {"f1": "Kd"}, "Ah", ["Kd"], "not a cell"),
        (1, {"a1": "Kd"}, "Ah", [], "never turned"),
        (1, {}, "Ah", ["Ah", "Ah"], "that many of Ah"),
        (1, dict(zip(CELLS[:5], PACK[:5], strict=True)), "Ah", PACK[:5], "full line"),
        (1, {}, "Ah", PACK[:PILE_SIZE], "no card left"),
    ],
)
def test_an_impossible_position_is_refused(level, board, card, seen, complaint):
    with pytest.raises(ValueError, match=complaint):
        choose(level, board, card, seen)


def test_a_short_deal_is_played_as_the_start_of_a_whole_one():
    assert Run(DEALS[0]).play(play(3, DEALS[0][:9])) == house_run(3, 0).until(9)


def test_the_web_server_can_list_the_levels_without_numpy():
    check = "import sys, games.house.levels, games.house.command; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_names_fit_an_account():
    names = [level.name for level in LEVELS.values()]
    assert len(set(names)) == len(names)
    assert all(name.isascii() and name.isalpha() and len(name) <= 14 for name in names)
