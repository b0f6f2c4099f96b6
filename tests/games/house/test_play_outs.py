import numpy as np

from games.house.levels import LEVELS
from games.house.play_outs import play_outs
from games.house.positions import position
from games.house.review import cell_values
from tests.games.house.runs import house_run, known


def test_play_outs_of_the_last_two_cards_agree_with_the_exact_values():
    board, card, seen = known(house_run(4, 0).until(48))
    exact = cell_values(board, card, seen)
    cells = [max(exact, key=exact.get), min(exact, key=exact.get)]
    start = position(board, card, seen)
    played = play_outs(LEVELS[5], start, [*cells, cells[0]], 600, np.random.default_rng(0))
    assert (played[0] == played[2]).all()
    assert exact[cells[0]] > exact[cells[1]]
    for cell, points in zip(cells, played, strict=False):
        assert abs(points.mean() - exact[cell]) <= 4 * points.std() / 600**0.5 + 0.01
