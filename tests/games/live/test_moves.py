"""The move path, through a real server, by HTTP and by socket."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError

from games import duels, rules
from games.core.refusals import Refusal
from games.live.referee import judge
from games.live.writer import Move, store
from games.models import Run
from tests.support.bots import PASSWORD, TOP_ROW, Socket
from tests.support.duels import seated
from tests.support.waiting import until

pytestmark = pytest.mark.storage


@pytest.fixture
def started(site):
    alice, bob = site.guest(), site.guest()
    duel = alice.challenge(bob)
    alice.do("start", duel)
    return alice, bob, duel


def test_a_whole_duel_by_socket_and_http_verifies_offline(site):
    alice, bob = site.player(), site.player()
    duel = alice.challenge(bob)
    with alice.socket(duel) as socket:
        assert socket.next()["runs"][0]["card"] is None
        socket.send("start")
        turned = [socket.next()["runs"][0]["card"]]
        for n, cell in enumerate(TOP_ROW):
            socket.send("place", n=n, cell=cell)
            placed = socket.next()
            assert (placed["type"], placed["n"], placed["card"]) == ("placed", n, turned[-1])
            turned.append(placed["next_card"])
        assert socket.next()["runs"][0]["state"] == "done"
        over = bob.play(duel, TOP_ROW[:20])
        assert socket.until("duel", state="over")["seed"] == over["seed"]
    cards = rules.deal(over["seed"])
    assert turned == [*cards, None]
    scores = [rules.score(cards, TOP_ROW), rules.score(cards, TOP_ROW[:20])]
    assert [run["score"] for run in over["runs"]] == scores
    checked = site.command("verify", "-", input=json.dumps(bob.get(f"/duels/{duel}/record")))
    assert checked.returncode == 0
    assert f"{alice.name}: {scores[0]}\n{bob.name}: {scores[1]}\n" in checked.stdout


def test_refusals_come_in_order_and_change_nothing(site, started):
    alice, bob, duel = started
    place = f"/duels/{duel}/place"
    alice.place(duel, ["c3"])
    assert alice.refusal("/duels/00000000/place", n=0, cell="a1") == "not_found"
    assert site.guest().refusal(place, n="x") == "not_seated"
    assert bob.refusal(place, n=0, cell="z9") == "invalid"
    assert bob.refusal(place, n=7, cell="a1") == "not_started"
    for n in (True, 1.0, "1", None, -1):
        assert alice.refusal(place, n=n, cell="a1") == "invalid"
    assert alice.refusal(place, n=2, cell="c3") == "out_of_order"
    assert alice.refusal(place, n=0, cell="a1") == "out_of_order"
    assert alice.refusal(place, n=1, cell="c3") == "cell_taken"
    assert alice.do("finish", duel)["runs"][0]["placed"] == 1
    assert alice.refusal(place, n=7, cell="c3") == "run_over"


def test_a_repeat_gets_the_same_placement_even_after_the_end(started):
    alice, bob, duel = started
    first = alice.place(duel, TOP_ROW[:7])[4]
    assert len(first["lines"]) == 1
    with alice.socket(duel) as mine, bob.socket(duel) as theirs:
        mine.next(), theirs.next()
        mine.send("place", n=4, cell="e1")
        assert mine.next() | {"ms_left": 0} == first | {"type": "placed", "ms_left": 0}
        assert theirs.drain() == []
    ended = alice.do("finish", duel)
    assert alice.do("place", duel, n=4, cell="e1") == first | {"ms_left": 0}
    assert alice.do("start", duel) == alice.do("finish", duel) == ended


def test_a_refused_socket_stays_open_and_is_told_in_its_language(site, started):
    alice, _, duel = started
    alice.headers["Accept-Language"] = "fr-FR"
    alice.place(duel, ["c3"])
    with alice.socket(duel) as socket, site.visitor().socket(duel) as watcher:
        socket.send("place", n=1, cell="c3")
        error = socket.until("error", code="cell_taken", n=1)
        assert error["message"] == "Cette case est déjà occupée."
        socket.send("sync")
        assert list(socket.next()["runs"][0]["board"]) == ["c3"]
        for verb in ("start", "finish", "place"):
            watcher.send(verb, n=1, cell="a1")
            assert watcher.until("error")["code"] == "not_seated"


def test_every_tab_hears_each_move_once_with_its_previews(started):
    alice, _, duel = started
    with alice.socket(duel) as one, alice.socket(duel) as two:
        one.next(), two.next()
        for n, cell in enumerate(TOP_ROW[:4]):
            one.send("place", n=n, cell=cell)
        heard = [one.next() for _ in range(4)]
        last = alice.do("place", duel, n=4, cell="e1")
        assert heard[3]["previews"] == {"e1": last["points"]}
        assert [message["n"] for message in heard + one.drain()] == [0, 1, 2, 3, 4]
        assert [message["n"] for message in two.drain()] == [0, 1, 2, 3, 4]


def test_of_different_moves_sent_together_one_counts(started):
    alice, _, duel = started
    with ThreadPoolExecutor(5) as tabs:
        send = lambda cell: alice.request("POST", f"/duels/{duel}/place", n=0, cell=cell)  # noqa: E731
        statuses = [answer.status_code for answer in tabs.map(send, TOP_ROW[:5])]
    assert sorted(statuses) == [200, 409, 409, 409, 409]
    assert list(alice.duel(duel)["runs"][0]["board"]) == [TOP_ROW[statuses.index(200)]]


def test_of_two_who_accept_at_once_one_sits(site):
    duel, takers = site.guest().open(), [site.guest() for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda taker: taker.request("POST", f"/duels/{duel}/accept"), takers)
    codes = sorted(answer.json().get("code", "sits") for answer in answers)
    assert codes == ["seat_taken"] * 3 + ["sits"]


def test_two_rematch_presses_at_once_make_one_duel(started):
    alice, bob, duel = started
    alice.do("finish", duel), bob.play(duel, ())
    with ThreadPoolExecutor(2) as pool:
        [rematch] = set(pool.map(lambda player: player.do("rematch", duel)["id"], (alice, bob)))
    assert alice.duel(rematch)["state"] == "playing"


@pytest.mark.slow
def test_the_clock_ends_things_with_no_client_and_across_a_restart(new_site):
    site = new_site(RUN_SECONDS=2, START_SECONDS=4, TABLE_SECONDS=4)
    alice, bob = site.guest(), site.guest()
    forfeit = alice.challenge(bob)
    alice.do("start", forfeit)
    alice.place(forfeit, ["a1"])
    void, expired = alice.challenge(bob), alice.open()
    site.kill()
    site.start()
    outcomes = [until(lambda d=d: alice.duel(d)["outcome"]) for d in (forfeit, void, expired)]
    assert outcomes == ["forfeit", "void", "expired"]

    # Moves are sent across the deadline until one is refused.
    duel = alice.open()
    alice.do("start", duel)
    for n, cell in enumerate(TOP_ROW):
        if (answer := alice.request("POST", f"/duels/{duel}/place", n=n, cell=cell)).is_error:
            break
        time.sleep(0.1)
    assert answer.json()["code"] == "run_over"
    assert all(move["ms"] <= 3000 for move in alice.duel(duel)["runs"][0]["moves"])


@pytest.mark.parametrize(("late", "counts"), [(0.999, True), (1.002, False)])
def test_a_move_counts_up_to_one_second_after_the_deadline(alice, bob, late, counts):
    duel = duels.start(seated(alice, bob), alice)
    arrived = duel.seats[0].started + 300 + late
    if counts:
        assert judge(duel, alice.pk, 0, "c3", arrived)[1].placed == 1
    else:
        with pytest.raises(Refusal, match="run_over"):
            judge(duel, alice.pk, 0, "c3", arrived)


@pytest.mark.django_db(transaction=True)
def test_a_bad_row_fails_alone_and_a_stale_one_is_not_stored(alice, bob):
    duels.start(duel := seated(alice, bob), alice)
    good, bad = (seat.run_id for seat in duels.start(duel, bob).seats)
    stored, failed = store([Move(good, 0, 0, "c3", "5 "), Move(bad, 0, -1, "c3", "5 ")])
    assert stored is True
    assert isinstance(failed, IntegrityError)
    assert store([Move(good, 0, 0, "a1", "9 ")]) == [False]
    duels.finish(duel, alice)
    assert store([Move(good, 1, 0, "a1", "9 ")]) == [False]
    assert [run.moves for run in Run.objects.order_by("seat")] == [[("c3", 5)], []]


def test_a_guest_who_signs_in_at_the_table_leaves_the_count_of_watchers_alone(site):
    guest, account = site.guest(), site.player()
    guest.do("start", duel_id := guest.open())
    with site.visitor().socket(duel_id) as watcher:
        with guest.socket(duel_id) as mine:
            mine.next()
            guest.post("/tokens", name=account.name, password=PASSWORD)
            until(lambda: any(account.name in str(told) for told in watcher.drain()))
        with account.socket(duel_id) as again:
            assert again.next()["watchers"] == 1


def test_a_move_is_followed_by_the_count_of_watchers_only_if_it_shows_another(site, started):
    alice, __, duel_id = started
    with alice.socket(duel_id) as mine, Socket(site, f"/ws/duels/{duel_id}/") as watcher:
        mine.next(), watcher.next()
        for n, shown in enumerate([{}, {"watchers": 1}, {"watchers": 0}]):
            mine.send("place", n=n, cell=TOP_ROW[n], **shown)
        told = [mine.next() for _ in range(4)]
    assert [message["type"] for message in told] == ["placed", "placed", "placed", "pong"]
    assert told[-1]["watchers"] == 1
