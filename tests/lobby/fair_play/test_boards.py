from importlib import import_module

from django.apps import apps

from games import duels
from games.models import Player, Totals
from lobby.profiles import standing
from tests.lobby.fair_play.support import fresh, work
from tests.lobby.tournaments.calling import CalledEvening
from tests.lobby.tournaments.evening import HIGH, Evening
from tests.support.bots import TOP_ROW
from tests.support.duels import begin, finished, play, registered, seated


def best():
    ever = [(row.player.name, row.score) for row in standing.best_scores_ever()]
    assert [(row.player.name, row.score) for row in standing.best_scores_of_the_week()] == ever
    return ever


def test_a_duel_with_no_card_placed_is_void(client, clock, alice, bob):
    both, one = seated(alice, bob), seated(alice, bob)
    for duel_id, player in (both, alice), (both, bob), (one, alice):
        play(duel_id, player, ())
    clock.advance(days=2)
    for duel_id in both, one:
        assert client.get(f"/api/v1/duels/{duel_id}").json()["outcome"] == "void"
        assert "No result: no card was placed" in client.get(f"/duels/{duel_id}/").text
    assert (fresh(alice).rated_at, fresh(alice).wins, fresh(alice).draws) == (None, 0, 0)


def test_only_a_run_that_ended_before_the_other_began_is_a_best_score(clock, alice, bob, carol):
    second, at_once = seated(alice, bob), seated(alice, bob)
    play(second, bob, ())
    begin(at_once, bob, ())
    clock.advance(seconds=1)
    begin(at_once, alice, TOP_ROW)
    play(second, alice)
    duels.finish(at_once, alice), duels.finish(at_once, bob)
    assert best() == []
    finished(carol, bob)
    assert best() == [("carol", 170)]

    stored = list(Totals.objects.order_by("pk").values())
    Totals.objects.update(rated_best=999, week_best=999, opponents=[])
    import_module("games.migrations.0014_boards").work_out_boards(apps, None)
    assert list(Totals.objects.order_by("pk").values()) == stored


def test_a_called_round_counts_once_revealed_and_no_other_round_does(olga, alice, bob):
    Evening(olga, bob, alice, rounds=1, pace="together").play({bob: HIGH})
    called = CalledEvening(olga, alice, bob, rounds=1)
    for cell in TOP_ROW[:10]:
        called.put(alice, cell), called.put(bob, cell)
        called.look()
    work()
    assert best() == []
    for player in alice, bob:
        duels.finish(called.entry(player).id, player)
    called.run_out(), work()
    score = called.entry(alice).seats[0].run.score
    assert best() == [("alice", score), ("bob", score)]


def test_a_rating_is_provisional_until_five_opponents(alice):
    others = [registered(f"rival{n}") for n in range(5)]
    for other in [*others[:4], others[0], others[4]]:
        board = standing.best_ratings()
        assert alice not in board.settled
        assert (alice in board.provisional) == bool(fresh(alice).wins)
        finished(alice, other)
        Player.objects.filter(pk=alice.pk).update(deviation=50)
    board = standing.best_ratings()
    assert (board.settled, alice in board.provisional) == ([alice], False)
