"""The shipped puzzles, and the play-outs that confirm them."""

from collections import Counter
from hashlib import sha256

import numpy as np
import pytest

from games.house.features import SYMMETRIES
from games.house.network import network_of
from games.house.positions import position
from games.house.pupil.rules import Lesson
from games.house.puzzles.collection import FILE, collection
from games.house.puzzles.mining import BATCHES, Miner
from games.house.puzzles.playouts import TOLERANCE, confirm, shuffled_piles
from games.house.puzzles.themes import takes_most_points, themes_of
from games.house.search import glance
from games.rules import CELLS, Run
from games.rules.cards import PACK

PUZZLES = list(collection().values())


@pytest.fixture(scope="module")
def miner():
    return Miner(BATCHES[1]._replace(size=2))


def test_they_are_many_different_and_on_every_lesson():
    assert [puzzle.id for puzzle in PUZZLES] == list(range(1, len(PUZZLES) + 1))
    assert len({(puzzle.cards, puzzle.cells) for puzzle in PUZZLES}) == len(PUZZLES) >= 500
    assert len(PUZZLES) == sum(batch.size for batch in BATCHES)
    themes = Counter(theme for puzzle in PUZZLES for theme in puzzle.themes)
    assert min(themes[lesson.slug] for lesson in Lesson) >= 40
    assert sum(puzzle.run().placed < 30 for puzzle in PUZZLES) >= 200


def test_released_puzzles_keep_their_numbers_and_answers():
    released = b"".join(FILE.read_bytes().splitlines()[:512])
    assert sha256(released).hexdigest().startswith("0daaf222ce718bae")


def test_each_judges_every_empty_cell_and_accepts_mirror_images():
    for puzzle in PUZZLES:
        run = puzzle.run()
        assert sorted([*puzzle.best, *puzzle.losses, *run.board]) == sorted(CELLS)
        assert min(puzzle.losses.values()) >= TOLERANCE
        assert puzzle.themes == themes_of(run, puzzle.best)
        for turned in SYMMETRIES:
            if tuple(run.grid[index] for index in turned) == run.grid:
                assert {CELLS[turned[CELLS.index(c)]] for c in puzzle.best} == set(puzzle.best)


def test_taking_the_most_points_solves_only_the_easy_ones():
    greedy = [puzzle.id for puzzle in PUZZLES if takes_most_points(puzzle.run(), puzzle.best)]
    assert greedy == [puzzle.id for puzzle in PUZZLES if puzzle.easy]
    assert len(greedy) < len(PUZZLES) / 6


def test_the_miner_makes_the_shipped_puzzles(miner):
    shipped = PUZZLES[BATCHES[0].size :][:2]
    mined = [(row["cards"], row["cells"], set(row["best"])) for row in miner.puzzles()]
    assert mined == [(puzzle.cards, puzzle.cells, set(puzzle.best)) for puzzle in shipped]


def test_a_play_out_scores_what_the_rules_and_the_network_would(miner):
    puzzle = next(puzzle for puzzle in PUZZLES if puzzle.run().placed == 42)
    start, turned = puzzle.run(), puzzle.cards.split()
    piles = shuffled_piles(turned, 8, np.random.default_rng(0))
    scores = []
    for pile in piles:
        cards = (*turned, *(PACK[number] for number in pile))
        assert max(map(cards.count, cards)) <= 2
        run = Run(cards, start.placements).place(puzzle.best[0])
        while run.card:
            values = glance(network_of(5), position(run.board, run.card, cards[: run.placed]))
            run = run.place(CELLS[values[0].argmax()])
        scores.append(run.score - start.score)
    assert miner.player.play_out(start, puzzle.best[0], piles).tolist() == scores


def test_play_outs_throw_out_a_wrong_answer_and_confirm_the_right_one_again(miner):
    for puzzle in [puzzle for puzzle in PUZZLES if puzzle.run().placed == 44][:5]:
        worst = max(puzzle.losses, key=puzzle.losses.get)
        assert confirm(miner.player, puzzle.run(), [worst], puzzle.best, seed=0) is None
        assert confirm(miner.player, puzzle.run(), puzzle.best[:1], [worst], seed=0)
