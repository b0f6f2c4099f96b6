"""A called round as programs play it, through the API and the sockets of a real server."""

import json
import time

import pytest

from games import rules
from games.rules import record
from tests.support.bots import TOP_ROW, Socket
from tests.support.waiting import until
from tests.system.tournaments.evening import (
    called_round,
    published,
    recount,
    run_call_out,
    set_up,
    skip_pause,
)

pytestmark = pytest.mark.storage


def test_a_socket_that_waits_for_the_start_hears_the_first_call(site):
    olga = site.player()
    path = set_up(olga, [site.guest(), site.guest()], pace="called", rounds=1)
    with Socket(site, f"/ws{path}/") as hall:
        hall.until("tournament")
        olga.post(f"{path}/start")
        skip_pause(site, path)
        assert hall.until("called")["n"] == 0
    olga.post(f"{path}/cancel")


def test_a_round_with_a_slow_player_and_an_absentee(site):
    olga, ann, ben, cyd = site.player(), site.guest(), site.guest(), site.guest()
    path, (anns, bens, cyds) = called_round(site, olga, [ann, ben, cyd])
    live = f"/rounds/{ann.duel(anns)['round']}/live"
    with ann.socket(anns) as table, Socket(site, f"/ws{path}/") as hall:
        first = table.until("called", n=0)
        hall.until("live", frontier=0, card=first["card"])
        placed = ann.do("place", anns, n=0, cell="c3")
        assert (placed["next_card"], placed["previews"], placed["missed"]) == (None, {}, False)
        assert ann.duel(anns)["runs"][0]["card"] is None
        assert ann.refusal(f"/duels/{anns}/place", n=1, cell="a1") == "out_of_order"
        table.until("thinking", n=0, players=2)
        with ann.socket(anns) as reloaded:
            reloaded.until("thinking", n=0, players=2)
        assert [run["board"] for run in olga.get(live)["runs"]] == [{}] * 3

        run_call_out(site, anns)
        second = table.until("called", n=1)
        assert hall.until("called", n=1)["card"] == second["card"] == olga.get(live)["card"]
        assert 25_000 < second["ms_left"] <= 30_000
        assert olga.get(live)["runs"][0]["board"] == {"c3": first["card"]}
        for cell in "a1", "b1":
            late = ben.request("POST", f"/duels/{bens}/place", n=0, cell=cell).json()
            assert late["code"] == "out_of_order"
            assert "Too late" in late["message"]
        assert ben.duel(bens)["runs"][0]["board"] == {"b1": first["card"]}

        ann.do("place", anns, n=1, cell="a1")
        ben.do("place", bens, n=1, cell="a1")
        run_call_out(site, anns)
        # From here on the absentee is away, and the two others set the pace.
        for n in range(2, 50):
            table.until("called", n=n)
            for player, entry in (ann, anns), (ben, bens):
                board = player.duel(entry)["runs"][0]["board"]
                player.do("place", entry, n=n, cell=next(c for c in TOP_ROW if c not in board))
        table.until("duel", state="over")
        heard = [message for text in table.heard if (message := json.loads(text))]

    until(lambda: olga.get(path)["state"] == "over", "the end")
    cards = rules.deal(olga.get(path)["rounds"][0]["seed"])
    assert [(m["n"], m["card"]) for m in heard if m["type"] == "called"] == list(enumerate(cards))
    assert published(olga, path) == recount(olga, path)
    assert published(olga, path).keys() == {ann.name, ben.name}
    for entry, outcome, missed in (anns, "played", 0), (bens, "played", 1), (cyds, "void", 50):
        kept = record.read(olga.request("GET", f"/duels/{entry}/record").content)
        record.verify(kept)
        assert (kept.outcome, len(kept.runs[0].moves)) == (outcome, 50)
        assert sum(move.missed for move in kept.runs[0].moves) == missed


def test_with_no_socket_open_the_clock_ends_each_call_and_then_the_round(site):
    olga, ann, ben = site.player(), site.guest(), site.guest()
    began = time.monotonic()
    path, (anns, __) = called_round(site, olga, [ann, ben], card_seconds=3)
    until(lambda: ann.duel(anns)["call"]["n"] == 1, "the second card")
    assert time.monotonic() - began > 4
    run_call_out(site, anns)
    until(lambda: olga.get(path)["state"] == "over", "the end")
    assert [move["cell"] for move in ann.duel(anns)["runs"][0]["moves"]] == ["b1", "d1"]


def test_the_organiser_pauses_resumes_removes_and_cancels_in_mid_call(site):
    olga, ann, ben = site.player(), site.guest(), site.guest()
    path, (anns, bens) = called_round(site, olga, [ann, ben])
    with ann.socket(anns) as table:
        table.until("called", n=0)
        olga.post(f"{path}/hold")
        assert table.until("duel")["call"]["paused"]
        ann.do("place", anns, n=0, cell="a1")
        ben.do("place", bens, n=0, cell="a1")
        table.until("thinking", players=0)
        assert ann.duel(anns)["call"]["n"] == 0
        olga.post(f"{path}/resume")
        table.until("called", n=1)
        ann.do("place", anns, n=1, cell="b1")
        olga.post(f"{path}/remove", player=ben.name)
        table.until("called", n=2)
        olga.post(f"{path}/cancel")
        assert table.until("duel", state="over")["runs"][0]["placed"] == 2
