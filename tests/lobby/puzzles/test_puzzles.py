"""Puzzles over the API and on their page, and the two ratings that an attempt moves."""

import re

import pytest
from django.test import Client

from games.core import glicko
from games.house.puzzles.collection import collection
from games.models import Kind, Player
from lobby.accounts import changes
from lobby.common import personal_data
from lobby.puzzles import ratings
from lobby.puzzles.models import Attempt, SolverRating
from tests.lobby.learn.test_lessons import shown
from tests.support.duels import registered

PUZZLE = next(puzzle for puzzle in collection().values() if len(puzzle.best) > 1)
ANSWER = f"/puzzles/{PUZZLE.id}/answer"
RIGHT, WRONG = PUZZLE.best[-1], next(iter(PUZZLE.losses))


def test_a_puzzle_shows_the_cards_seen_and_not_its_answer(api, client):
    *seen, card = PUZZLE.cards.split()
    assert api().get(f"/puzzles/{PUZZLE.id}") == {
        "id": PUZZLE.id,
        "board": PUZZLE.run().board,
        "card": card,
        "seen": seen,
        "rating": ratings.first_rating(PUZZLE).shown,
    }
    page = client.get(f"/puzzles/{PUZZLE.id}/")
    assert shown(page).keys() == {"run", "playing", "oneTap"}
    assert len(re.findall(r'<span class="suit-[cdhs]">', page.text)) == len(seen)


@pytest.mark.storage
@pytest.mark.parametrize("cell", [RIGHT, WRONG])
def test_only_a_first_attempt_is_rated_as_a_game_against_the_puzzle(api, alice, cell):
    me, its, won = api(alice), ratings.first_rating(PUZZLE), cell == RIGHT
    first = me.post(ANSWER, cell=cell)
    assert (first["right"], first["best"], first["rated"]) == (won, PUZZLE.best, True)
    assert first["loss"] == PUZZLE.losses.get(cell, 0)
    assert first["why"]["text"]
    assert first["my_rating"] == glicko.after_period(glicko.NEW, [(its, won)]).shown
    again = me.post(ANSWER, cell=RIGHT)
    assert (again["right"], again["rated"], again["my_rating"]) == (True, False, first["my_rating"])
    moved = glicko.after_period(its, [(glicko.NEW, not won)])
    assert me.get(f"/puzzles/{PUZZLE.id}")["rating"] == moved.shown != its.shown
    assert Player.objects.get(pk=alice.pk).rating == alice.rating


def test_neither_a_visitor_nor_a_bot_moves_a_puzzles_rating(api):
    assert api().post(ANSWER, cell=RIGHT)["my_rating"] is None
    assert api(registered("robot", kind=Kind.BOT)).post(ANSWER, cell=RIGHT)["my_rating"] > 1500
    assert ratings.of_puzzle(PUZZLE) == ratings.first_rating(PUZZLE)


def test_a_bad_answer_is_refused_and_costs_no_attempt(api, alice):
    me = api(alice)
    assert me.post(ANSWER, cell=next(iter(PUZZLE.run().board)))["code"] == "cell_taken"
    for body in ({"cell": "f6"}, {"cell": 3}, {}):
        assert me.post(ANSWER, **body)["code"] == "invalid"
    for missing in (0, 10**30, "first"):
        assert me.get(f"/puzzles/{missing}")["code"] == "not_found"
    assert not Attempt.objects.exists()


@pytest.mark.parametrize("solves", [True, False])
def test_the_next_puzzle_is_unseen_and_follows_my_rating(api, alice, solves):
    me, mine, met = api(alice), 1500, []
    for _ in range(6):
        offered = me.get("/puzzles/next")
        assert offered == me.get("/puzzles/next")
        assert offered["id"] not in [each["id"] for each in met]
        if 900 < mine < 1900:
            assert abs(offered["rating"] - mine) < 200
        met.append(offered)
        puzzle = collection()[offered["id"]]
        cell = puzzle.best[0] if solves else next(iter(puzzle.losses))
        mine = me.post(f"/puzzles/{puzzle.id}/answer", cell=cell)["my_rating"]
    assert (met[-1]["rating"] - met[0]["rating"]) * (1 if solves else -1) > 300


def test_a_theme_runs_out_and_then_the_whole_collection(api, signed_in, alice):
    def try_all(puzzles):
        rows = [Attempt(player=alice, puzzle=each.id, cell="a1", right=False) for each in puzzles]
        Attempt.objects.bulk_create(rows, ignore_conflicts=True)

    client = signed_in(alice)
    assert "pairs" in ratings.next_puzzle(alice, "pairs").themes
    try_all(puzzle for puzzle in collection().values() if "pairs" in puzzle.themes)
    assert "every puzzle on this lesson" in client.get("/puzzles/?theme=pairs").text
    try_all(collection().values())
    assert "You have tried every puzzle." in client.get("/puzzles/").text
    assert api(alice).get("/puzzles/next")["code"] == "not_found"


def test_a_visitor_who_answers_on_the_page_becomes_a_rated_guest(db):
    client = Client(headers={"Accept-Language": "fr"})
    verdict = client.post(f"{ANSWER}/", {"cell": WRONG})
    assert f"{PUZZLE.best[0]} vaut {PUZZLE.losses[WRONG]} points de plus." in verdict.text
    assert shown(verdict)["advice"]["losses"][RIGHT] == 0
    assert SolverRating.objects.get().player.is_guest
    assert "Seul votre premier essai" in client.post(f"{ANSWER}/", {"cell": RIGHT}).text


def test_attempts_are_downloaded_and_deleted_with_the_account(api, alice, bob):
    for player in (alice, bob):
        rating = api(player).post(ANSWER, cell=WRONG)["my_rating"]
    data = personal_data.exporters["puzzles"](bob)
    assert round(data["rating"]["value"]) == rating
    assert [(row["puzzle"], row["cell"]) for row in data["attempts"]] == [(PUZZLE.id, WRONG)]
    changes.delete(bob)
    assert Attempt.objects.get().player == SolverRating.objects.get().player == alice
