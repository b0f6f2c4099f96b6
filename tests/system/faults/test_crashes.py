"""A lone server that is killed or told to stop, with bots in mid-run."""

import os
import random
import time

import pytest
from websockets.exceptions import ConnectionClosed

from games import rules
from tests.support.bots import TOP_ROW
from tests.support.cluster import sql
from tests.support.site import Site
from tests.support.waiting import until
from tests.system.faults import SOAK
from tests.system.faults.audit import audit
from tests.system.faults.crowd import Crowd


@pytest.fixture(scope="module")
def lone(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("lone")) as site:
        yield site
    assert "Traceback" not in site.log, site.log


@pytest.mark.storage
def test_kill_9_loses_no_move_and_counts_each_result_once(lone):
    chance, kills = random.Random(9), 20 if SOAK else 2
    with Crowd([lone]) as crowd:
        for __ in range(kills):
            time.sleep(chance.uniform(0, 1.5))
            lone.kill()
            lone.start()
            crowd.wait_for_moves()
    duels = audit(lone, crowd.players, crowd.acknowledged)
    assert crowd.setbacks["gone"] >= kills
    print(f"{kills} kills, {duels} duels, {crowd.moves} acknowledged moves")


def test_sigterm_drains_within_5_seconds_and_tells_sockets_to_come_back(lone):
    with Crowd([lone]) as crowd:
        for __ in range(5 if SOAK else 1):
            with lone.visitor().socket(lone.guest().open()) as watcher:
                watcher.until("duel")
                began = time.monotonic()
                lone.stop()
                took = time.monotonic() - began
                with pytest.raises(ConnectionClosed) as closed:
                    watcher.until("never")
            assert (lone.process.returncode, closed.value.rcvd.code) == (0, 1012)
            assert took < 5
            print(f"drained in {took:.2f} s")
            lone.start()
            crowd.wait_for_moves()
    audit(lone, crowd.players, crowd.acknowledged)


@pytest.mark.skipif("TEST_DATABASE_URL" in os.environ, reason="its trigger is in SQLite's dialect")
def test_work_left_half_done_by_a_crash_is_finished_after_the_restart(lone):
    player, rival = lone.player(), lone.player()
    against_house, reviewed = player.open(house=1), player.challenge(rival)
    player.play(reviewed, TOP_ROW[:3])
    rival.play(reviewed, [])
    last_card = player.challenge(rival)
    rival.play(last_card, [])
    player.do("start", last_card)
    player.do("start", against_house)
    # A claim that never lapses stands for a house that is thinking when the server dies.
    sql(
        lone,
        "CREATE TRIGGER claimed AFTER INSERT ON games_job"
        " BEGIN UPDATE games_job SET free_at = '2999-01-01'; END",
    )
    player.do("finish", against_house)
    assert player.request("GET", f"/duels/{reviewed}/review").status_code == 202

    lone.kill()
    sql(lone, "DROP TRIGGER claimed")
    freed = sql(lone, "UPDATE games_job SET free_at = '2000-01-01' RETURNING task")
    assert {("house run",), ("review",)} <= set(freed)
    # The 50th card is stored, and the run not yet ended.
    ((seed,),) = sql(lone, "SELECT seed FROM games_duel WHERE id = %s", last_card)
    sql(
        lone,
        "UPDATE games_run SET placed = 50, score = %s, cells = %s, times = %s"
        " WHERE duel_id = %s AND seat = 0",
        *(rules.score(rules.deal(seed), TOP_ROW), "".join(TOP_ROW), "1 " * 50, last_card),
    )
    lone.start()

    until(lambda: player.duel(last_card)["state"] == "over", "the full run to end")
    until(lambda: player.duel(against_house)["state"] == "over", "the house's run")
    assert player.duel(against_house)["runs"][1]["placed"] == 50
    until(lambda: not sql(lone, "SELECT 1 FROM games_job"), "the review", patience=90)
    assert len(player.get(f"/duels/{reviewed}/review")["runs"][0]["moves"]) == 3
