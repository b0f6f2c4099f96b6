from datetime import timedelta

import pytest
from pytest import approx

from games import duels
from games.core import glicko
from games.core.refusals import Refusal
from games.duels import snapshot
from games.duels.sweeper import sweep_full_runs
from games.duels.visibility import record_of
from games.models import Notice, Player
from games.rules import record
from tests.support.bots import TOP_ROW
from tests.support.duels import begin, finished, let_pass, play, registered, seated, table

pytestmark = pytest.mark.storage

DAY, WEEK = timedelta(days=1), timedelta(days=7)


def after(time, duel_id):
    let_pass(time, duel_id)
    duels.sweep()
    duel = snapshot.load(duel_id)
    if duel.is_over:
        record.verify(record_of(duel))
    return duel


def standing(player):
    player.refresh_from_db()
    return player.strength.shown, player.wins, player.losses, player.draws


def test_both_ratings_move_once_from_the_unrounded_ones_before(alice):
    strong = registered("strong", rating=1712.49, deviation=80.5)
    before = alice.strength, strong.strength
    duel = finished(alice, strong)
    duels.finish(duel.id, strong)
    after(WEEK, duel.id)
    assert (duel.outcome, duel.winner_seat) == ("win", 0)
    assert (standing(alice)[1:], standing(strong)[1:]) == ((1, 0, 0), (0, 1, 0))
    assert alice.strength == approx(glicko.after_period(before[0], [(before[1], 1)]))
    assert strong.strength == approx(glicko.after_period(before[1], [(before[0], 0)]))
    assert duel.seats[1].rating_change == strong.strength.shown - 1712 < 0


def test_equal_scores_draw(alice, bob):
    duel = seated(alice, bob)
    play(duel, alice)
    drawn = play(duel, bob)
    assert (drawn.outcome, drawn.winner_seat) == ("draw", None)
    assert standing(alice) == standing(bob) == (1500, 0, 0, 1)


def test_a_friendly_duel_counts_but_is_not_rated(alice, bob):
    finished(alice, bob, rated=False)
    assert (standing(alice), standing(bob)) == ((1500, 1, 0, 0), (1500, 0, 1, 0))


def test_the_clock_ends_a_run_after_its_grace_and_keeps_the_points(alice, bob):
    duel = seated(alice, bob)
    begin(duel, alice, TOP_ROW[:45])
    assert after(timedelta(seconds=290), duel).seats[0].state == "playing"
    ended = after(timedelta(seconds=12), duel).seats[0]
    assert (ended.state, ended.run.placed) == ("done", 45)


def test_a_run_left_full_by_a_crash_is_ended(alice, bob):
    begin(duel := seated(alice, bob), alice, TOP_ROW)
    sweep_full_runs()
    duels.sweep()
    assert snapshot.load(duel).seats[0].state == "done"


def test_a_table_expires_with_no_result(alice, bob):
    play(duel := table(alice), alice)
    assert after(WEEK - DAY, duel).state == "open"
    assert after(DAY, duel).outcome == "expired"
    assert standing(alice) == (1500, 0, 0, 0)


def test_a_deadline_holds_even_before_the_sweeper_comes(alice, bob):
    let_pass(WEEK, duel := table(alice))
    with pytest.raises(Refusal, match="duel_over"):
        duels.accept(duel, bob)
    assert snapshot.load(duel).outcome == "expired"


def test_who_does_not_start_is_warned_once_then_forfeits(alice, bob):
    play(duel := seated(alice, bob), alice)
    after(DAY - timedelta(minutes=50), duel)
    after(timedelta(minutes=10), duel)
    assert [notice.player for notice in Notice.objects.filter(kind="forfeit_soon")] == [bob]
    lost = after(timedelta(hours=1), duel)
    assert (lost.outcome, lost.winner_seat) == ("forfeit", 0)
    assert (standing(alice), standing(bob)) == ((1662, 1, 0, 0), (1338, 0, 1, 0))


def test_if_neither_starts_the_duel_is_void(alice, bob):
    assert after(DAY, seated(alice, bob)).outcome == "void"
    assert standing(alice) == standing(bob) == (1500, 0, 0, 0)


@pytest.mark.parametrize("latecomer_comes", [True, False])
def test_no_duel_ends_while_a_run_is_being_played(alice, bob, latecomer_comes):
    minute = timedelta(minutes=1)
    let_pass(WEEK - minute, unseated := table(alice))
    let_pass(DAY - minute, unstarted := seated(alice, bob))
    for duel in (unseated, unstarted):
        begin(duel, alice)
        assert not after(2 * minute, duel).is_over
    if latecomer_comes:
        duels.accept(unseated, bob)
        duels.start(unstarted, bob)
    outcomes = [duels.finish(duel, alice).outcome for duel in (unseated, unstarted)]
    assert outcomes == (["", ""] if latecomer_comes else ["expired", "forfeit"])


def test_withdrawing_a_player_settles_each_of_their_duels(alice, bob):
    empty, begun, invited = table(alice), table(alice), table(bob, invite="alice")
    running, waiting, opposed = (seated(alice, bob) for _ in range(3))
    for duel, player in ((begun, alice), (running, alice), (opposed, bob)):
        begin(duel, player)
    Player.objects.filter(pk=alice.pk).update(is_active=False)
    duels.withdraw(alice)
    load = snapshot.load
    assert [load(d).outcome for d in (empty, begun, waiting)] == ["cancelled", "expired", "void"]
    assert (load(invited).invited, load(running).seats[0].state) == (None, "done")
    assert not load(opposed).is_over
    forfeited = duels.finish(opposed, bob)
    assert (forfeited.outcome, forfeited.winner_seat) == ("forfeit", 1)
