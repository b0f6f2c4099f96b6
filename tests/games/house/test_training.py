import shutil

import numpy as np
import pytest

from games.house.levels import STRONGEST
from games.house.network import Network, weights_file
from games.house.positions import position
from games.house.search import glance
from games.house.train import __main__ as command
from games.house.train import engine
from games.house.train.course import Course, new_learner, teach
from games.rules import PILE_SIZE
from tests.games.house.runs import house_run, known, random_run

pytestmark = pytest.mark.slow

needs_compiler = pytest.mark.skipif(not shutil.which("cc"), reason="training needs a C compiler")


@needs_compiler
def test_a_tiny_course_writes_weights_that_load_and_depend_only_on_the_seed(tmp_path):
    def rows(folder, seed):
        out = tmp_path / folder
        assert command.main(["--level", "1", "--runs", "40", f"--seed={seed}", f"--out={out}"]) == 0
        assert list(out.iterdir()) == [weights_file(1, out)]
        return Network(weights_file(1, out)).rows

    first = rows("first", 1)
    assert np.array_equal(first, rows("again", 1))
    assert not np.array_equal(first, rows("other", 2))


@needs_compiler
def test_the_trainer_learns_and_the_player_reads_the_same_values(tmp_path):
    course = Course(4_000, rate=1e-3, steered=4_000)
    learner = new_learner(STRONGEST, course, seed=1)
    scores = [score for _, score in teach(learner, STRONGEST, course, seed=1)]
    assert scores[-1] > 1.5 * scores[0]

    learner.save(tmp_path / "tiny.npz")
    network = Network(tmp_path / "tiny.npz")
    for run in (random_run(0), house_run(5, 0)):
        cells = [move.cell for move in run.placements]
        for n in range(PILE_SIZE):
            played = glance(network, position(*known(run.until(n))))[0]
            assert played == pytest.approx(learner.weigh(run.cards[: n + 1], cells[:n]), abs=0.5)


def test_a_missing_compiler_is_named_and_no_weights_are_written(tmp_path, monkeypatch, capsys):
    engine._library.cache_clear()
    monkeypatch.setenv("CC", str(tmp_path / "no-compiler"))
    assert command.main(["--level", "5", "--runs", "1", "--out", str(tmp_path)]) == 1
    assert "set CC" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
