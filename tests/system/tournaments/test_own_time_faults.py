"""Crashes and races in own time: the standings equal a recount, and nobody is told twice."""

import signal
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from tests.support.bots import TOP_ROW
from tests.support.cluster import on_own_services, sql
from tests.support.site import Site
from tests.support.waiting import PATIENCE, until
from tests.system.tournaments.evening import let_pass, published, recount
from tests.system.tournaments.test_faults import LEFT_COLUMN, count, start_doomed


def challenge(maker):
    return f"/tournaments/{maker.post('/challenges', rounds=2)['id']}"


def next_entry(player, path):
    return player.post(f"{path}/play")["id"]


def results_told(site):
    return sql(site, "SELECT COUNT(*) FROM games_notice WHERE kind = 'tournament_result'")[0][0]


@pytest.mark.storage
def test_kill_9_as_a_run_is_counted_and_at_the_close(tmp_path):
    site = Site(tmp_path)
    try:
        start_doomed(site, "take_in")
        ann, ben, cyd = site.guest(), site.guest(), site.guest()
        entry = next_entry(ann, path := challenge(ann))
        ann.do("start", entry), ann.place(entry, TOP_ROW[:49])
        with ann.socket(entry) as socket:
            socket.send("place", n=49, cell=TOP_ROW[49])
            assert site.process.wait(PATIENCE) == -signal.SIGKILL
        assert count(site, "tournaments_roundscore") == 0

        start_doomed(site, "close")
        until(lambda: published(ann, path), "the full run to be counted")
        ben.play(next_entry(ben, path), LEFT_COLUMN[:20])
        ben.play(next_entry(ben, path), TOP_ROW[:10])
        next_entry(cyd, path)
        let_pass(site, path, timedelta(days=7))
        assert site.process.wait(PATIENCE) == -signal.SIGKILL
        assert sql(site, "SELECT DISTINCT revealed_at FROM games_round") == [(None,)]

        site.start()
        until(lambda: ann.get(path)["state"] == "over", "the end")
        assert published(ann, path) == recount(ann, path)
        assert (len(published(ann, path)), results_told(site)) == (2, 3)
    finally:
        site.kill()
    assert "Traceback" not in site.log, site.log


def test_two_processes_race_for_each_run_and_for_the_close(tmp_path):
    with on_own_services(tmp_path, 2) as cluster, ThreadPoolExecutor(8) as pool:
        first, second = cluster.sites
        players = [first.guest().on(site) for site in cluster.sites * 2]
        paths = [challenge(players[0]) for __ in range(3)]

        # A socket in one process opens when its player's run ends in the other.
        watched, own = (next_entry(player, paths[0]) for player in players[:2])
        players[0].do("start", watched), players[0].place(watched, TOP_ROW[:4])
        with players[1].on(first).socket(watched) as socket:
            assert socket.until("duel")["runs"][0]["moves"] is None
            players[1].play(own, TOP_ROW[:5])
            assert len(socket.until("duel")["runs"][0]["moves"]) == 4
        players[0].do("finish", watched)

        def play(seat):
            path, n = seat
            players[n].play(
                next_entry(players[n], path), (TOP_ROW, LEFT_COLUMN)[n % 2][: 5 + n * 5]
            )

        list(pool.map(play, [(path, n) for path in paths for n in range(4)]))
        last = [(player, next_entry(player, path)) for path in paths for player in players[2:]]
        for player, entry in last:
            player.do("start", entry), player.place(entry, TOP_ROW[:5])
        let_pass(first, paths[0], timedelta(days=7))
        ends = [(players[0].on(site), f"{path}/end") for path in paths for site in cluster.sites]
        ends += [(player, f"/duels/{entry}/finish") for player, entry in last]
        list(pool.map(lambda end: end[0].post(end[1]), ends[::2] + ends[1::2]))
        for path in paths:
            until(lambda: players[0].get(path)["state"] == "over", "the end")  # noqa: B023
            assert published(players[0], path) == recount(players[0], path)
        assert results_told(second) == len(paths) * len(players)
