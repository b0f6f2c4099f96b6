from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.utils import timezone

from games import duels, players
from games.models import Duel, Kind, Player
from lobby.moderation import manners
from lobby.tables.quick import play_now
from tests.support.cluster import Cluster, connect, on_own_services, sql
from tests.support.duels import begin, let_pass, play, registered, table
from tests.support.waiting import until


def leave(player):
    Player.objects.filter(pk=player.pk).update(seen_at=timezone.now() - timedelta(seconds=61))


def test_it_takes_the_nearest_table_that_i_may_accept(db):
    me = registered("me", rating=1600)
    table(registered("far", rating=1300))
    table(registered("capped", rating=1600), max_rating=1599)
    near = table(registered("near", rating=1700), max_rating=1600)
    assert play_now(me).id == near


def test_otherwise_it_opens_one_and_gives_it_again_until_it_is_started(alice):
    guest = players.new_guest()
    first = play_now(alice)
    assert (first.state, first.rated, play_now(alice).id) == ("open", True, first.id)
    assert (play_now(guest).state, play_now(guest).rated) == ("open", False)
    duels.start(first.id, alice)
    assert play_now(alice).seats[0].player_id == guest.pk


@pytest.mark.parametrize(
    ("age", "here", "run", "taken"),
    [
        (50, False, None, True),
        (70, True, None, True),
        (70, False, None, False),
        (70, False, begin, True),
        (70, False, play, True),
    ],
)
def test_the_opener_must_have_begun_or_be_about(alice, bob, age, here, run, taken):
    duel_id = table(alice)
    if run:
        run(duel_id, alice)
    let_pass(timedelta(seconds=age), duel_id)
    if not here:
        leave(alice)
    assert (play_now(bob).id == duel_id) == taken


def test_it_leaves_alone_my_own_tables_and_those_that_await_someone(alice, bob, carol):
    spared = [table(bob), table(alice, invite="carol"), table(alice, friend=True)]
    let_pass(timedelta(minutes=29), spared[2])
    opened = play_now(bob).id
    assert opened not in spared
    duels.cancel(opened, bob)
    let_pass(timedelta(minutes=2), spared[2])
    assert play_now(bob).id == spared[2]


@pytest.mark.parametrize("blocker", [0, 1])
def test_a_block_holds_either_way(alice, bob, blocker):
    manners.block((alice, bob)[blocker], (bob, alice)[blocker])
    duel_id = table(alice)
    assert play_now(bob).id != duel_id
    assert duels.accept(duel_id, bob).state == "playing"


def test_a_bot_meets_only_bots(alice):
    table(alice)
    first, second = (registered(name, kind=Kind.BOT) for name in ("one", "two"))
    assert play_now(first).id == play_now(second).id


@pytest.mark.storage
@pytest.mark.slow
def test_fifty_who_press_together_make_25_duels(tmp_path):
    with Cluster(tmp_path, 2) as cluster, ThreadPoolExecutor(50) as threads:
        sites = cluster.sites
        for newcomer in (sites[0].guest, sites[0].player):
            crowd = [newcomer().on(sites[n % 2]) for n in range(50)]
            answers = list(threads.map(lambda bot: bot.post("/duels/quick"), crowd))
            assert len({(duel["id"], duel["my_seat"]) for duel in answers}) == 50
            assert len({duel["id"] for duel in answers}) == 25
            assert sites[0].visitor().get("/tables")["items"] == []


@pytest.mark.slow
def test_it_lets_go_of_a_table_that_it_lost_before_waiting_for_the_next(tmp_path):
    """Otherwise it can deadlock with someone who takes the same rows in the usual order."""
    lock = "SELECT 1 FROM games_duel WHERE id = %s FOR UPDATE NOWAIT"
    waiters = "SELECT 1 FROM pg_stat_activity WHERE %s = ANY(pg_blocking_pids(pid))"
    with on_own_services(tmp_path, 1) as cluster, ThreadPoolExecutor() as threads:
        [site] = cluster.sites
        me, lost, free = site.player(), site.player().open(), site.player().open()
        with connect(site) as first, connect(site) as second:
            for holder, duel_id in (first, lost), (second, free):
                holder.execute("BEGIN")
                holder.execute(lock, [duel_id])
            pressed = threads.submit(me.post, "/duels/quick")
            until(lambda: sql(site, waiters, first.info.backend_pid), "the first try")
            first.execute("UPDATE games_duel SET max_rating = 0 WHERE id = %s", [lost])
            first.execute("COMMIT")
            until(lambda: sql(site, waiters, second.info.backend_pid), "the second try")
            assert sql(site, lock, lost) == [(1,)]
        assert pressed.result()["id"] == free


def test_two_who_each_hold_a_table_meet_at_the_next_press(alice, bob):
    hers = play_now(alice).id
    let_pass(timedelta(minutes=2), hers), leave(alice)
    his = play_now(bob).id
    assert his != hers
    assert play_now(alice).id == play_now(alice).id == play_now(bob).id == his
    assert Duel.objects.get(pk=hers).outcome == "cancelled"


def test_it_keeps_my_table_if_i_invited_someone_or_have_no_seat_to_spare(alice, bob, carol):
    hers = play_now(alice).id
    table(bob)
    duels.invite(hers, alice, "carol")
    assert play_now(alice).id == hers
    duels.decline(hers, carol)
    for level in range(1, 5):
        duels.open_house_duel(alice, level)
    assert (play_now(alice).id, play_now(alice).state) == (hers, "open")


@pytest.mark.parametrize("blocker", [0, 1])
def test_it_does_not_give_again_a_duel_with_someone_since_blocked(alice, bob, blocker):
    shared = play_now(alice).id
    assert play_now(bob).id == shared
    manners.block((alice, bob)[blocker], (bob, alice)[blocker])
    assert len({shared, play_now(alice).id, play_now(bob).id}) == 3


def test_a_rated_table_comes_before_an_older_friendly_one(alice, bob):
    table(alice, rated=False)
    rated = table(alice)
    assert play_now(bob).id == rated
