"""Two processes that want the same rows at once.

The test holds the database's write lock until both have read what they need and are waiting, so
each round is a real race and not a matter of luck.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.support.bots import TOP_ROW
from tests.support.cluster import Cluster, connect, on_postgres, shorten, sql
from tests.support.waiting import until
from tests.system.faults import SOAK
from tests.system.faults.audit import audit

pytestmark = pytest.mark.storage

ROUNDS = 20 if SOAK else 2


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("races"), 2) as cluster:
        yield cluster.sites
    for site in cluster.sites:
        assert "Traceback" not in site.log, site.log


@contextmanager
def writes_held(site, waiting, tables="games_duel, games_run"):
    with connect(site) as database:
        if not on_postgres(site):
            database.execute("BEGIN IMMEDIATE")
            yield
            time.sleep(0.1)  # SQLite does not tell who waits.
        else:
            database.execute(f"BEGIN; LOCK TABLE {tables} IN EXCLUSIVE MODE")
            yield
            blocked = (
                "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
                " AND wait_event_type = 'Lock' AND query NOT LIKE '%%seen_at\" =%%'"
            )
            until(lambda: len(sql(site, blocked)) >= waiting, "the rivals to wait")
        database.execute("COMMIT")


def race(sites, *rivals, **held):
    """Each rival is a player, a verb, a duel and a body. Gives their answers."""
    with ThreadPoolExecutor() as threads, writes_held(sites[0], len(rivals), **held):
        sent = [
            threads.submit(player.on(site).request, "POST", f"/duels/{duel_id}/{verb}", **body)
            for site, (player, verb, duel_id, body) in zip(sites, rivals, strict=True)
        ]
    return [request.result().json() for request in sent]


def codes(answers):
    return [answer.get("code", "ok") for answer in answers]


def test_of_two_accepts_one_gets_the_seat(sites):
    for __ in range(ROUNDS):
        opener, *takers = (sites[0].player() for __ in range(3))
        duel_id = opener.open()
        answers = codes(race(sites, *((taker, "accept", duel_id, {}) for taker in takers)))
        assert sorted(answers) == ["ok", "seat_taken"]
        seated = [run["player"] for run in opener.duel(duel_id)["runs"]]
        assert seated == [opener.name, takers[answers.index("ok")].name]


def test_the_same_move_from_two_tabs_is_made_once(sites):
    player, rival = sites[0].player(), sites[0].player()
    duel_id = player.challenge(rival)
    rival.play(duel_id, [])
    player.do("start", duel_id)
    player.place(duel_id, TOP_ROW[: 50 - ROUNDS])
    acknowledged = {}
    # The last round is the last card, which also ends the duel.
    with player.on(sites[0]).socket(duel_id) as one, player.on(sites[1]).socket(duel_id) as other:
        for n in range(50 - ROUNDS, 50):
            with writes_held(sites[0], 2 if n == 50 - ROUNDS else 1):
                for tab in (one, other):
                    tab.send("place", n=n, cell=TOP_ROW[n])
            first, second = (tab.until("placed", n=n) | {"ms_left": 0} for tab in (one, other))
            assert first == second
            acknowledged[n] = first
        # The tab that lost the race can hear of the card just before the duel is settled.
        one.until("duel", state="over")
    assert audit(sites[0], [player, rival], {(duel_id, 0): acknowledged}) == 1


def test_of_two_cells_for_one_card_one_is_taken(sites):
    player = sites[0].player()
    for __ in range(ROUNDS):
        duel_id = player.do("start", player.open())["id"]
        moves = [{"n": 0, "cell": cell} for cell in ("a1", "e5")]
        answers = codes(race(sites, *((player, "place", duel_id, move) for move in moves)))
        assert sorted(answers) == ["ok", "out_of_order"]
        assert list(player.duel(duel_id)["runs"][0]["board"]) == [
            moves[answers.index("ok")]["cell"]
        ]


def test_a_last_move_against_the_sweeper_counts_if_and_only_if_it_is_acknowledged(sites):
    for __ in range(5 if SOAK else 1):
        players, rival = [sites[0].player() for __ in range(4)], sites[0].player()
        duels = [player.challenge(rival) for player in players]
        for duel_id in duels:
            shorten(sites[0], duel_id, 1)
            rival.do("start", duel_id)
            rival.do("finish", duel_id)
        with ThreadPoolExecutor(len(duels)) as threads:
            list(threads.map(lambda player, duel_id: player.do("start", duel_id), players, duels))
            closing = time.monotonic() + 2.15
            with writes_held(sites[0], 2):
                sent = [
                    threads.submit(
                        player.on(sites[n % 2]).request,
                        *("POST", f"/duels/{duel_id}/place"),
                        n=0,
                        cell="a1",
                    )
                    for n, (player, duel_id) in enumerate(zip(players, duels, strict=True))
                ]
                # The moves arrived in time, and are still waiting when both sweepers wake.
                time.sleep(max(0, closing + 0.3 - time.monotonic()))
        answers = [request.result().json() for request in sent]
        until(lambda: not rival.get("/me")["duels"], "the duels to end")  # noqa: B023
        for duel_id, code in zip(duels, codes(answers), strict=True):
            assert (code, rival.duel(duel_id)["runs"][0]["placed"]) in [("ok", 1), ("run_over", 0)]
        # Where the move came too late, nobody placed a card, and the duel is void.
        assert audit(sites[0], [*players, rival]) == codes(answers).count("ok")


def test_two_duels_of_one_player_that_end_together_are_both_rated(sites):
    players = busy, *rivals = [sites[0].player() for __ in range(3)]
    for turn in range(ROUNDS):
        # The same two players from opposite seats are also the way to a deadlock.
        duels = [busy.challenge(rivals[0]), rivals[turn % 2].challenge(busy)]
        for rival, duel_id in zip((rivals[0], rivals[turn % 2]), duels, strict=True):
            rival.play(duel_id, TOP_ROW[:10])
            busy.do("start", duel_id)
        ends = race(sites, *((busy, "finish", d, {}) for d in duels), tables="games_player")
        assert [(duel["state"], duel["rated"]) for duel in ends] == [("over", True)] * 2
    assert audit(sites[0], players) == 2 * ROUNDS


@pytest.mark.parametrize("verb", ["accept", "start"])
def test_cancel_against_accept_or_start_has_one_winner(sites, verb):
    for __ in range(ROUNDS):
        opener = sites[0].player()
        other, duel_id = sites[0].player() if verb == "accept" else opener, opener.open()
        answers = race(sites, (opener, "cancel", duel_id, {}), (other, verb, duel_id, {}))
        duel = opener.duel(duel_id)
        untouched = [run["state"] for run in duel["runs"]] == ["waiting"]
        assert (codes(answers), duel["outcome"], untouched) in [
            (["ok", "duel_over"], "cancelled", True),
            (["cannot_cancel", "ok"], None, False),
        ]
