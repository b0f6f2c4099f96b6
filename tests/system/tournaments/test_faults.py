"""Crashes and races: no round starts twice or stalls, and the standings equal a recount."""

import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.bots import TOP_ROW, Socket
from tests.support.cluster import Cluster, sql
from tests.support.site import Site
from tests.support.waiting import PATIENCE, until
from tests.system.tournaments.evening import (
    called_round,
    entry_of,
    published,
    recount,
    run_call_out,
    set_up,
    skip_pause,
)

pytestmark = pytest.mark.storage

LEFT_COLUMN = ["a1", "a2", "a3", "a4", "a5"] * 10


def start_doomed(site, function):
    usual = site.program
    site.program = [sys.executable, "-m", "tests.system.tournaments.doomed", function]
    site.start()
    site.program = usual


def count(site, table):
    return sql(site, f"SELECT COUNT(*) FROM {table}")[0][0]


def test_kill_9_at_a_rounds_start_in_it_and_at_its_close(tmp_path):
    site = Site(tmp_path)
    try:
        start_doomed(site, "open")
        olga, ann, ben, cyd = site.player(), site.guest(), site.guest(), site.guest()
        path = set_up(olga, [ann, ben, cyd], rounds=2)
        olga.post(f"{path}/start")
        skip_pause(site, path)
        assert site.process.wait(PATIENCE) == -signal.SIGKILL
        assert count(site, "games_duel") == 0

        site.start()
        skip_pause(site, path)
        entries = {player: entry_of(player, path) for player in (ann, ben, cyd)}
        ann.place(entries[ann], TOP_ROW[:49])
        ben.place(entries[ben], LEFT_COLUMN[:20])
        cyd.place(entries[cyd], TOP_ROW[:10])
        site.kill()

        start_doomed(site, "close")
        assert {player: entry_of(player, path) for player in entries} == entries
        ben.do("finish", entries[ben])
        cyd.do("finish", entries[cyd])
        with ann.socket(entries[ann]) as socket:
            socket.send("place", n=49, cell=TOP_ROW[49])
            assert site.process.wait(PATIENCE) == -signal.SIGKILL
        assert count(site, "tournaments_roundscore") == 0

        site.start()
        until(lambda: olga.get(path)["rounds"][0]["state"] == "over", "the round to close")
        assert len(olga.get(f"/duels/{entries[ann]}/record")["runs"][0]["moves"]) == 50
        skip_pause(site, path)
        for player in entries:
            player.play(entry_of(player, path), TOP_ROW[:5])
        until(lambda: olga.get(path)["state"] == "over", "the end")
        assert count(site, "games_duel") == count(site, "tournaments_roundscore") == 6
        assert published(olga, path) == recount(olga, path)
    finally:
        site.kill()
    assert "Traceback" not in site.log, site.log


def test_two_processes_race_for_each_start_and_each_close(tmp_path):
    with Cluster(tmp_path, 2) as cluster, ThreadPoolExecutor(8) as pool:
        first, second = cluster.sites
        olga = first.player()
        players = [first.guest(), first.guest().on(second)]
        paths = [set_up(olga, players, rounds=2) for __ in range(4)]
        starts = [(olga.on(site), f"{path}/start") for path in paths for site in cluster.sites]
        list(pool.map(lambda start: start[0].post(start[1]), starts))

        def play(seat):
            path, n = seat
            players[n].play(entry_of(players[n], path), (TOP_ROW, LEFT_COLUMN)[n][:10])

        with Socket(second, f"/ws{paths[0]}/") as watcher:
            for number in range(2):
                skip_pause(first, *paths)
                list(pool.map(play, [(path, n) for path in paths for n in range(2)]))
                for path in paths:
                    until(lambda: olga.get(path)["rounds"][number]["state"] == "over")  # noqa: B023
            watcher.until("tournament", state="over")

        assert count(first, "games_duel") == count(first, "tournaments_roundscore") == 16
        assert count(first, "games_notice") == len(paths) * len(players)
        for path in paths:
            assert published(olga, path) == recount(olga, path)
    for site in cluster.sites:
        assert "Traceback" not in site.log, site.log


def test_kill_9_at_a_call_in_it_and_at_its_end(tmp_path):
    def stored():
        runs = dict(sql(site, "SELECT duel_id, cells FROM games_run"))
        [(called,)] = sql(site, "SELECT cards_called FROM games_round")
        return called, [runs[entry] for entry in entries]

    def expect_whole_time(n):
        call = ann.duel(anns)["call"]
        assert call["n"] == n
        assert call["ms_left"] > 30_000

    site = Site(tmp_path)
    try:
        # At the end of a call: its missed moves are written, and not committed.
        start_doomed(site, "_place_missed")
        olga, ann, ben = site.player(), site.guest(), site.guest()
        __, entries = called_round(site, olga, [ann, ben])
        anns, bens = entries
        ann.do("place", anns, n=0, cell="a1")
        run_call_out(site, anns)
        assert site.process.wait(PATIENCE) == -signal.SIGKILL
        assert stored() == (1, ["a1", ""])

        # At a call: it is committed, and nobody has been told.
        start_doomed(site, "_end_call")
        expect_whole_time(0)
        with ben.socket(bens) as socket:
            socket.send("place", n=0, cell="c3")
            assert site.process.wait(PATIENCE) == -signal.SIGKILL
        assert stored() == (2, ["a1", "c3"])

        # In a call, whose time then runs out while the server is down.
        site.start()
        expect_whole_time(1)
        ann.do("place", anns, n=1, cell="b1")
        site.kill()
        run_call_out(site, anns)
        site.start()
        expect_whole_time(1)
        with ben.socket(bens) as socket:
            socket.send("place", n=1, cell="d3")
            socket.until("called", n=2)
        assert stored() == (3, ["a1b1", "c3d3"])
    finally:
        site.kill()
    assert "Traceback" not in site.log, site.log


def test_two_processes_call_each_card_once(tmp_path):
    with Cluster(tmp_path, 2) as cluster, ThreadPoolExecutor(4) as pool:
        first, second = cluster.sites
        olga = first.player()
        players = [first.guest().on(site) for site in (first, second, first, second)]
        path, entries = called_round(first, olga, [*players, first.guest()])

        def play(player, entry, cells):
            with player.socket(entry) as socket:
                for n, cell in enumerate(cells):
                    assert socket.until("called")["n"] == n
                    socket.send("place", n=n, cell=cell)
                    if n < 2 and player is players[0]:
                        socket.until("thinking", n=n, players=1)
                        run_call_out(first, entry)
                socket.until("duel", state="over")

        list(pool.map(play, players, entries, [TOP_ROW, LEFT_COLUMN] * 2))
        until(lambda: olga.get(path)["state"] == "over", "the end")
        runs = sql(first, "SELECT placed, missed FROM games_run ORDER BY missed")
        assert [tuple(run) for run in runs] == [(50, 0)] * 4 + [(50, 2**50 - 1)]
        assert published(olga, path) == recount(olga, path)
    for site in cluster.sites:
        assert "Traceback" not in site.log, site.log
