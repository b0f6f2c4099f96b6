"""My own costly moves come back, once their deal is revealed and to nobody else."""

from functools import cache

import pytest

from games import rules
from games.house.review import review_run
from games.models import Debrief, Review, Run
from lobby.accounts import changes
from lobby.common import personal_data
from lobby.puzzles import mistakes
from lobby.puzzles.models import Retry
from tests.lobby.learn.test_lessons import shown
from tests.support.duels import SEED, play, seated
from tests.support.house import catch_up, quick_house  # noqa: F401
from tests.support.rounds import open_round, played

CARDS = rules.deal(SEED)
CELLS = ["c3", "b1", "d1", "a2", "e2", "a4", "e4", "b5", "d5", "a1"]
PAGE = "/puzzles/mistakes/"


@cache
def judged():
    return review_run(CARDS, CELLS)


def debriefed(duel_id, player):
    Debrief.objects.create(run=Run.objects.get(duel=duel_id, player=player), moves=judged())


def test_a_mistake_waits_for_the_duel_to_end(signed_in, alice, bob):
    client, duel_id = signed_in(alice), seated(alice, bob)
    play(duel_id, alice, CELLS)
    debriefed(duel_id, alice)
    worst = max(judged(), key=lambda move: move["loss"])
    address, answer = f"{PAGE}{duel_id}/{worst['n']}/", {"cell": worst["best"]}
    assert "Nothing to put right" in client.get(PAGE).text
    assert client.post(address, answer).status_code == 404

    play(duel_id, bob, ())
    run = shown(client.get(PAGE))["run"]
    assert (run["placed"], run["card"]) == (worst["n"], CARDS[worst["n"]])
    assert set(run["board"].values()) <= set(CARDS[: worst["n"]])
    assert "is-right" in client.post(address, answer).text
    assert signed_in(bob).post(address, answer).status_code == 404
    assert client.post(f"{PAGE}{duel_id}/{len(CELLS)}/", answer).status_code == 404


def test_a_mistake_waits_for_the_round_to_be_revealed(clock, alice):
    debriefed(played(open_round(hours=1), alice, CELLS).id, alice)
    assert mistakes.waiting(alice) == []
    clock.advance(hours=2)
    assert mistakes.waiting(alice)


def test_a_reviews_mistakes_come_back_until_they_are_put_right(signed_in, alice, bob):
    client, duel_id = signed_in(bob), seated(alice, bob)
    play(duel_id, alice, ())
    play(duel_id, bob, CELLS)
    Review.objects.create(duel_id=duel_id, moves=[[], judged()], house_score=0)
    first, second, third = mistakes.waiting(bob)
    assert mistakes.waiting(alice) == []

    client.post(f"{PAGE}{duel_id}/{first.n}/", {"cell": first.move["cell"]})
    client.post(f"{PAGE}{duel_id}/{second.n}/", {"cell": second.move["best"]})
    assert mistakes.waiting(bob) == [third, first]

    kept = personal_data.exporters["puzzles"](bob)["mistakes"]
    assert [(row["n"], row["right"]) for row in kept] == [(first.n, False), (second.n, True)]
    changes.delete(bob)
    assert not Retry.objects.exists()


@pytest.mark.usefixtures("quick_house")
def test_mistakes_fill_by_themselves_and_keep_to_a_theme(signed_in, alice, bob):
    client, duel_id = signed_in(alice), seated(alice, bob)
    play(duel_id, alice, CELLS)
    play(duel_id, bob, ())
    catch_up()
    assert len(mistakes.waiting(alice)) == 3
    assert {each.lesson for each in mistakes.waiting(alice, "star")} == {"star"}

    page = client.get("/puzzles/themes/star/").text
    for link in "/learn/star/", "/puzzles/?theme=star", f"{PAGE}?theme=star":
        assert f'href="{link}"' in page
    first = mistakes.waiting(alice, "star")[0]
    address = f"{PAGE}{duel_id}/{first.n}/?theme=star"
    assert address in client.get(f"{PAGE}?theme=star").text
    assert f"{PAGE}?theme=star" in client.post(address, {"cell": first.move["best"]}).text
    assert client.get(f"{PAGE}?theme=counting").url == "/puzzles/themes/counting/"
    assert client.get("/puzzles/themes/nothing/").status_code == 404
