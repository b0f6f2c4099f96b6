"""Debriefs and reviews in the test's own process, with the queue's jobs done by hand."""

import re

import pytest
from django.test import Client

from games import duels, rules
from games.coach import commentary, second_look
from games.core.refusals import Refusal
from games.duels import snapshot
from games.house.review import review_run
from games.models import Job, Par, Review
from games.rounds import entries
from games.thinker import HOUSE
from tests.support.bots import TOP_ROW
from tests.support.duels import SEED, begin, finished, play, seated, table
from tests.support.house import ask, quick_house, work  # noqa: F401
from tests.support.rounds import open_round, played

CARDS = tuple(rules.deal(SEED))
# The centre first, then the edge: every one of them is costly.
CARELESS = ["c3", "b1", "d1", "a2", "e2", "a4"]


pytestmark = pytest.mark.usefixtures("quick_house")


def as_(player):
    client = Client()
    if player:
        client.force_login(player)
    return client


def debrief_of(duel_id, player, **headers):
    client, path = as_(player), f"/api/v1/duels/{duel_id}/debrief"
    client.get(path)
    work()
    return client.get(path, headers=headers).json()


def retry(duel_id, player, path="practice", cells=()):
    url = f"/api/v1/duels/{duel_id}/{path}"
    return as_(player).post(url, {"cells": cells}, content_type="application/json")


def test_a_debrief_is_for_its_own_player_once_the_run_has_ended(alice, bob):
    duel_id = table(alice)
    path = f"/api/v1/duels/{duel_id}/debrief"
    begin(duel_id, alice, CARELESS)
    assert as_(alice).get(path).json()["code"] == "not_over"
    outsiders = [as_(bob).get(path).json(), as_(None).get(path).json()]
    assert [answer["code"] for answer in outsiders] == ["not_seated", "unauthorized"]

    duels.finish(duel_id, alice)
    assert not Job.objects.exists(), "it is only computed when asked for"
    assert [as_(alice).get(path).status_code for _ in range(2)] == [202, 202]
    assert sorted(Job.objects.values_list("task", flat=True)) == ["debrief", "par"]
    work()
    debrief = as_(alice).get(path).json()
    assert debrief["score"] == 0
    assert debrief["par"] == [
        {"level": level, "score": rules.score(CARDS, ask("player:play", level, CARDS))}
        for level in range(1, 6)
    ]
    assert [(move["n"], move["cell"]) for move in debrief["moves"]] == list(enumerate(CARELESS))
    assert [as_(bob).get(path).json(), as_(None).get(path).json()] == outsiders


def test_costly_moves_have_reasons_in_the_readers_language(alice):
    duel_id = play(table(alice), alice, CARELESS).id
    moves = debrief_of(duel_id, alice)["moves"]
    assert [move["why"] is None for move in moves] == [m["loss"] < commentary.COSTLY for m in moves]
    assert moves[0]["why"]["text"].startswith("Keep the centre for last.")
    french = debrief_of(duel_id, alice, accept_language="fr")["moves"]
    assert french[0]["why"]["text"].startswith("Gardez le centre")


def test_the_cards_that_were_not_turned_change_no_word_of_the_moves():
    others = CARDS[:6] + CARDS[:5:-1]
    first, second = (
        commentary.explained(rules.Run(cards).play(CARELESS), review_run(cards, CARELESS))
        for cards in (CARDS, others)
    )
    assert first == second


def test_the_debriefs_page_shows_three_moves_and_only_cards_that_were_turned(alice):
    duel_id = play(table(alice), alice, CARELESS).id
    moves = debrief_of(duel_id, alice)["moves"]
    page = as_(alice).get(f"/duels/{duel_id}/debrief/").text
    worst = sorted(moves, key=lambda move: -move["loss"])[:3]
    assert re.findall(r'data-move="(\d+)"', page) == [str(move["n"]) for move in worst]
    shown = {rank + suit for suit, rank in re.findall(r"#face-(.)-(.)", page)}
    assert CARDS[0] in shown <= set(CARDS[:6])
    assert SEED not in page
    assert "data-retry" not in page
    assert "against=dragon" not in page


def test_a_review_stored_without_reasons_gets_them(alice, bob):
    duel = finished(alice, bob)
    stored = [review_run(CARDS, TOP_ROW[:8]), []]
    Review.objects.create(duel_id=duel.id, moves=stored, house_score=1000)
    mine, theirs = as_(None).get(f"/api/v1/duels/{duel.id}/review").json()["runs"]
    assert [move["why"]["kind"] for move in mine["moves"] if move["why"]].count("star") >= 2
    assert mine["verdict"]["faults"]
    assert (mine["luck"], theirs["luck"]) == (None, 0)
    work()
    assert as_(None).get(f"/api/v1/duels/{duel.id}/review").json()["runs"][0]["luck"]
    assert not Par.objects.exists()
    assert theirs["verdict"] == {"text": "No card was placed.", "faults": []}
    page = as_(alice).get(f"/duels/{duel.id}/review/").text
    assert f'href="/learn/{mine["verdict"]["faults"][0]["lesson"]}/"' in page

    assert second_look.dragon_run(duel, None, "here") is None
    work()
    assert second_look.dragon_run(duel, None, "here").score == Par.objects.get().scores[-1]


@pytest.mark.parametrize(("placed", "is_open"), [(48, False), (49, True), (50, True)])
def test_a_sealed_duel_opens_to_a_player_who_turned_every_card(alice, bob, placed, is_open):
    duel_id = seated(alice, bob)
    begin(duel_id, alice, TOP_ROW[:placed])
    assert retry(duel_id, alice).json()["code"] == "sealed", "not while the clock runs"
    duels.finish(duel_id, alice)
    pages = [
        as_(alice).get(f"/practice/?duel={duel_id}&seat=1&move=3"),
        retry(duel_id, alice, cells=["c3"]),
    ]
    assert [page.status_code for page in pages] == [200 if is_open else 403] * 2
    assert not any(SEED in page.text for page in pages)
    if is_open:
        assert '"cells": ["a1", "b1"]' in pages[0].text
        assert (pages[1].json()["seed"], pages[1].json()["card"]) == (None, CARDS[1])
    for other in (bob, None):
        assert_closed(duel_id, other)


def test_the_debrief_of_a_whole_run_offers_both_without_the_seed(alice):
    duel_id = play(table(alice), alice).id
    assert debrief_of(duel_id, alice)["can_retry"]
    page = as_(alice).get(f"/duels/{duel_id}/debrief/").text
    assert page.count(f"/practice/?duel={duel_id}&amp;seat=0&amp;move=") == 3
    assert f"/duels/{duel_id}/?against=dragon" in page
    beside_dragon = as_(alice).get(f"/duels/{duel_id}/?against=dragon")
    assert beside_dragon.status_code == 200
    assert SEED not in page + beside_dragon.text


def test_an_entry_stays_closed_until_its_round_is_revealed(alice, bob, clock):
    round_ = open_round(hours=1)
    entries.enter(round_.id, bob)
    duel_id = played(round_, alice, TOP_ROW).id
    assert not debrief_of(duel_id, alice)["can_retry"]
    assert_closed(duel_id, alice)
    clock.advance(hours=2)
    assert debrief_of(duel_id, alice)["can_retry"]
    assert retry(duel_id, None).json()["seed"] == SEED


def test_watching_dragon_costs_one_job_for_all_the_entries_of_a_deal(alice, bob, clock):
    round_ = open_round(hours=1)
    duel_ids = [played(round_, player, TOP_ROW).id for player in (alice, bob)]
    clock.advance(hours=2)
    for duel_id in duel_ids:
        assert second_look.dragon_run(snapshot.load(duel_id), None, "hall") is None
    assert HOUSE.jobs().count() == 1
    work()
    assert all(second_look.dragon_run(snapshot.load(each), None, "hall") for each in duel_ids)


def assert_closed(duel_id, player):
    for path in ("practice", "practice/hint"):
        assert retry(duel_id, player, path).json()["code"] == "sealed"
    for path in ("/practice/?duel={}", "/practice/debrief/?duel={}", "/duels/{}/review/"):
        assert as_(player).get(path.format(duel_id)).status_code == 403
    with pytest.raises(Refusal, match="sealed"):
        second_look.dragon_run(snapshot.load(duel_id), player and player.pk, "here")
