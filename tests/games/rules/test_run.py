import subprocess
import sys
from collections import Counter
from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import rules
from games.rules import CELLS, LINES, Run
from tests.games.rules.strategies import runs, seeds

ARMS = {
    "row": "a3 b3 d3 e3",
    "column": "c1 c2 c4 c5",
    "falling": "a1 b2 d4 e5",
    "rising": "e1 d2 b4 a5",
}
# With a king in the centre.
FULL_HOUSE, PAIR = "Kc Kh 4c 4d", "Ks 2c 5d 9h"
STRAIGHT, NOTHING = "9c Td Jh Qs", "2d 3s 7c 8h"


def close_at_the_centre(**hands):
    cards = " ".join([*hands.values(), "Kd"]).split()
    cells = " ".join([*(ARMS[arm] for arm in hands), "c3"]).split()
    return Run(tuple(cards)).play(cells)


@pytest.mark.parametrize(
    ("hands", "multiplier", "points"),
    [
        ({"row": FULL_HOUSE}, 1, 80),
        ({"row": NOTHING}, 0, 0),
        ({"row": FULL_HOUSE, "column": PAIR}, 2, 180),
        ({"row": FULL_HOUSE, "column": NOTHING}, 1, 80),
        ({"row": FULL_HOUSE, "column": PAIR, "falling": STRAIGHT}, 3, 420),
        ({"row": FULL_HOUSE, "column": PAIR, "falling": STRAIGHT, "rising": NOTHING}, 3, 420),
        ({"row": FULL_HOUSE, "column": PAIR, "falling": STRAIGHT, "rising": STRAIGHT}, 4, 760),
    ],
)
def test_lines_score_together_then_all_clear(hands, multiplier, points):
    run = close_at_the_centre(**hands)
    last = run.placements[-1]
    assert (len(last.lines), last.multiplier, last.points) == (len(hands), multiplier, points)
    assert (run.score, run.board) == (points, {})


def test_clearing_leaves_the_other_cards_which_score_nothing():
    run = Run(("Ah", "Ad", "2c", "2d", "5h", "7s", "9c")).play(["a2", "b2", *CELLS[:5]])
    assert (run.board, run.score) == ({"a2": "Ah", "b2": "Ad"}, 10)


def test_there_are_twelve_lines():
    assert len(set(LINES)) == 12
    assert ("a1", "b2", "c3", "d4", "e5") in LINES
    assert ("e1", "d2", "c3", "b4", "a5") in LINES


@pytest.mark.parametrize(
    ("cards", "cells", "error"),
    [
        (["Ah", "Kh"], ["a1", "a1"], rules.CellTaken),
        (["Ah"], ["f1"], rules.NoSuchCell),
        (["Ah"], ["A1"], rules.NoSuchCell),
        (["Ah"], [["a1"]], rules.NoSuchCell),
        (["Ah"], ["a1", "a2"], rules.PileEmpty),
        (["Ah"] * 51, [*CELLS[:5] * 10, "a1"], rules.PileEmpty),
        (["1h"], ["a1"], rules.IllegalMove),
    ],
)
def test_an_illegal_move_is_a_value_error(cards, cells, error):
    with pytest.raises(error) as raised:
        rules.score(cards, cells)
    assert isinstance(raised.value, ValueError)


@given(seeds)
def test_the_deal_follows_the_published_recipe(seed):
    order = sorted(range(104), key=lambda i: sha256(f"{seed}:{i}".encode()).hexdigest())
    assert rules.deal(seed) == ["23456789TJQKA"[i % 52 // 4] + "cdhs"[i % 4] for i in order[:50]]
    assert rules.commitment(seed) == sha256(seed.encode()).hexdigest()


@pytest.mark.parametrize("seed", ["", "0" * 63, "A" * 64, "0" * 64 + "\n", None])
def test_only_a_seed_is_dealt(seed):
    with pytest.raises(ValueError, match="64 lower-case"):
        rules.deal(seed)


@given(runs(lengths=st.just(50)))
def test_the_grid_never_jams_and_cards_are_conserved(run):
    cleared = Counter()
    for n, move in enumerate(run.placements):
        before, after = run.until(n).board | {move.cell: move.card}, run.until(n + 1).board
        cleared.update(before[cell] for cell in {c for line in move.lines for c in line.cells})
        assert cleared + Counter(after.values()) == Counter(run.cards[: n + 1])
        assert all(any(cell not in after for cell in line) for line in LINES)
    assert run.card is None
    assert run.score == rules.score(run.cards, [move.cell for move in run.placements])


@given(runs(lengths=st.integers(0, 49)))
def test_previews_tell_what_each_cell_would_earn(run):
    tried = [run.place(cell).placements[-1] for cell in CELLS if cell not in run.board]
    assert run.previews() == {move.cell: move.points for move in tried if move.lines}


def test_the_rules_import_without_django():
    code = "import sys, games.rules.record; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
