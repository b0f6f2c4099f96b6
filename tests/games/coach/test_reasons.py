import random
import re
from collections import Counter
from functools import cache

import pytest
from django.utils import translation

from games.coach.reasons import LESSONS, Kind, Position, explain
from games.coach.reasons.finding import find, find_among
from games.coach.reasons.reach import to_close
from games.coach.reasons.wording import worded
from games.coach.verdicts import FAULTS, verdict
from games.house.measure import seeds
from games.house.puzzles.collection import collection
from games.rules import CELLS, CellTaken, Run, deal
from tests.games.coach.facts import STAR_CELLS, Truth
from tests.games.house.runs import empty_cells
from tools import coach as measured

# Sizes of sets are written as figures: "a pair".
IN_WORDS = {"set_size", "crowded_size"}


def positions(seed):
    """A run's positions, by a player who builds the star more or less carefully."""
    chance, run = random.Random(seed), Run(tuple(deal(seed)))
    care = chance.choice([0, 0.8, 1])
    while run.card:
        yield run
        arms = [cell for cell in empty_cells(run) if cell in STAR_CELLS - {"c3"}]
        planned = arms or ["c3"] if "c3" not in run.board else empty_cells(run)
        run = run.place(chance.choice(planned if chance.random() < care else empty_cells(run)))


@cache
def reasons():
    chance, found = random.Random(0), []
    for seed in seeds("facts", 80):
        for run in positions(seed):
            here, cells = Position(run.board, run.card, run.cards[: run.placed]), empty_cells(run)
            pairs = [chance.sample(cells, 2)]
            if closing := list(run.previews()):
                cell = chance.choice(closing)
                other = chance.choice([each for each in cells if each != cell])
                pairs.append(chance.sample([cell, other], 2))
            found += [(run, reason) for pair in pairs if (reason := find(here, *pair))]
    return found


@pytest.mark.slow
def test_every_number_and_claim_is_so_by_the_rules():
    for run, reason in reasons():
        truth = Truth(run, reason)
        assert reason.facts == {name: truth.fact(name) for name in reason.facts}, (run, reason)
        assert truth.claims(), (run.board, run.card, reason)
    kinds = Counter(reason.kind for _, reason in reasons())
    assert kinds.total() > 2000
    assert {*kinds, *(reason.kind for *_, reason in puzzle_reasons())} == set(Kind) - {
        Kind.PREFERENCE
    }


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_sentence_holds_its_facts_and_no_other_number(language):
    with translation.override(language):
        for *_, reason in [*reasons(), *puzzle_reasons()]:
            text = worded(reason)
            bare = re.sub(r"\b[a-e][1-5]\b|(row|rangée) [1-5]", "", text)
            facts = [n for name, n in reason.facts.items() if n and name not in IN_WORDS]
            assert sorted(map(int, re.findall(r"\d+", bare))) == sorted(facts), text
            assert text.count(".") in (1, 2)
            assert bool(re.search(r"\b(the|this|is|it)\b", text, re.IGNORECASE)) == (
                language == "en"
            )


@cache
def puzzle_reasons():
    found = []
    for puzzle in collection().values():
        run = puzzle.run()
        here = Position(run.board, run.card, run.cards[: run.placed])
        found += [(puzzle.id, c, run, find(here, puzzle.best[0], c)) for c in puzzle.losses]
        nearest_first = sorted(puzzle.losses, key=puzzle.losses.get)
        found += [(puzzle.id, c, run, find_among(here, c, nearest_first)) for c in puzzle.best]
    return found


def test_every_cell_of_every_puzzle_has_a_true_reason():
    for number, cell, run, reason in puzzle_reasons():
        assert reason, (number, cell)
        truth = Truth(run, reason)
        assert reason.facts == {name: truth.fact(name) for name in reason.facts}, (number, cell)
        assert truth.claims(), (number, cell, reason)


def test_a_full_outer_line_is_counted_in_closing_the_star():
    run = collection()[481].run().place("a3")
    assert (len(STAR_CELLS - run.board.keys()), to_close(frozenset(run.board))) == (6, 9)


def test_closing_with_a_line_that_has_no_pair():
    rows = "9c . Kh . Qd  . 9d 5s Qs .  7h 7c . 7d 2c  . 5h 3c 9h .  5s . 8d . 4d"
    board = {cell: card for cell, card in zip(CELLS, rows.split(), strict=True) if card != "."}
    why = explain(board, "Js", list(board.values()), "b1", "c3")
    # (30 + 30 + 20) x 3. A 9, 7, 2, queen, 5, king, 3, 8 or 4 pays more, and 56 are unseen.
    assert why == {
        "kind": "no_pair",
        "text": "Closing now pays 240 points, because there is no pair in the middle column. "
        "56 of the 87 unseen cards would pay more there, and 33 cards are still to come.",
        "lines": [["c1", "c2", "c3", "c4", "c5"]],
        "lesson": "closing",
    }
    assert explain(board, "Js", list(board.values()), "b1", None) == why
    with pytest.raises(CellTaken):
        explain(board, "Js", list(board.values()), "a1", "c3")


def test_where_no_reason_fits_the_computer_only_prefers():
    why = explain({}, "Ah", [], "a1", "e5")
    assert why == {
        "kind": "preference",
        "text": "The computer prefers a1.",
        "lines": [],
        "lesson": None,
    }


def test_most_costly_moves_of_the_lower_levels_get_a_reason():
    deals = zip((1, 2, 3, 4), seeds("coverage", 4), strict=True)
    moves = [move for level, seed in deals for move in measured.moves_of(level, seed)]
    kinds = Counter(move.why()["kind"] for move in moves if move.loss >= 30)
    assert kinds[Kind.PREFERENCE] <= 0.15 * kinds.total()
    assert max(kinds.values()) <= kinds.total() / 2


def test_each_kind_belongs_to_one_fault_with_one_lesson():
    assert sorted(kind for kinds in FAULTS for kind in kinds) == sorted(LESSONS)
    assert set(LESSONS) == set(Kind) - {Kind.PREFERENCE}
    assert {len({LESSONS[kind] for kind in kinds}) for kinds in FAULTS} == {1}


@pytest.mark.django_db
def test_each_lesson_that_a_verdict_links_to_is_there(client):
    assert {client.get(f"/learn/{slug}/").status_code for slug in set(LESSONS.values())} == {200}


def test_a_verdict_names_the_two_costliest_faults_that_recur():
    def moves(*made):
        return [
            {"n": n, "loss": loss, "why": kind and {"kind": kind}}
            for n, (kind, loss) in enumerate(made)
        ]

    made = [("close", 400), ("join", 30), ("join", 30), ("wait", 90), ("no_pair", 80)]
    made += [("bin", 25), ("bin", 25), ("preference", 300), ("preference", 300), (None, 10)]
    faults = verdict(moves(*made))["faults"]
    assert [(fault["lesson"], fault["moves"]) for fault in faults] == [
        ("closing", [3, 4]),
        ("ranks", [1, 2]),
    ]
    assert verdict(moves(*made[:2]))["text"] == "2 moves were costly, but no fault recurs."
    assert verdict(moves(*[(None, 15)] * 9))["text"] == "No move was costly. Well played!"
