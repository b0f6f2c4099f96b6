"""My own costly moves come back, once their deal is revealed and to nobody else."""

from functools import cache

from games import rules
from games.house.review import review_run
from games.models import Debrief, Review, Run
from lobby.accounts import changes
from lobby.common import personal_data
from lobby.puzzles import mistakes
from lobby.puzzles.models import Retry
from tests.lobby.learn.test_lessons import shown
from tests.support.duels import SEED, play, seated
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
