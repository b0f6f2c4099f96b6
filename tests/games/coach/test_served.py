"""The coach through a real server, whose house thinks in processes of its own."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.bots import TOP_ROW
from tests.support.duels import SEED
from tests.support.waiting import until

pytestmark = pytest.mark.slow


def test_nobody_else_learns_from_a_debrief_that_a_run_has_ended(site):
    player, other = site.guest(), site.guest()
    duel_id = player.open()
    player.do("start", duel_id)
    player.place(duel_id, TOP_ROW[:3])

    def seen_by_the_other():
        paths = [f"/api/v1/duels/{duel_id}{end}" for end in ("", "/debrief", "/review")]
        paths += [f"/duels/{duel_id}/debrief/", f"/practice/debrief/?duel={duel_id}"]
        answers = [site.http.get(path, headers=other.headers) for path in paths]
        return [(answer.status_code, answer.text) for answer in answers]

    with other.socket(duel_id) as socket:
        socket.drain()
        during = seen_by_the_other()
        player.do("finish", duel_id)
        path = f"/duels/{duel_id}/debrief"
        debrief = until(lambda: "par" in (answer := player.get(path)) and answer, patience=180)
        assert len(debrief["moves"]) == 3
        assert seen_by_the_other() == during
        assert socket.drain() == []


def test_a_hint_has_a_reason(site):
    # The deal begins with a 2 and two kings.
    hint = site.visitor().post("/practice/hint", seed=SEED, cells=["b2", "c2"])
    assert hint["why"]["kind"] == "join"
    assert hint["why"]["text"] == (
        f"On {hint['cell']} this card makes a pair in the middle column. "
        "6 of the 101 unseen cards are of that rank."
    )


def test_a_room_behind_one_address_gets_all_its_hints_and_debriefs(site):
    def ask(number):
        if number % 8:
            return site.http.post("/api/v1/practice/hint", json={"seed": SEED, "cells": []})
        cells = "".join(TOP_ROW[: 1 + number // 8])
        return site.http.get(f"/practice/debrief/?seed={SEED}&cells={cells}", timeout=180)

    with ThreadPoolExecutor(46) as room:
        assert {answer.status_code for answer in room.map(ask, range(46))} == {200}


@pytest.mark.parametrize(
    ("query", "status", "words"),
    [
        ("cards=AhKh&cells=a1", 400, "A seed is 64"),
        (f"seed={SEED}&cells=a1b", 400, "cell is one of"),
        (f"seed={SEED}&cells=a1a1", 409, "already holds a card"),
        (f"seed={SEED}&cells={''.join(TOP_ROW)}c3", 409, "Your run is over"),
        ("duel=nonsense", 404, "no such duel"),
    ],
)
def test_a_debrief_in_practice_says_what_is_wrong(site, query, status, words):
    answer = site.http.get(f"/practice/debrief/?{query}")
    assert answer.status_code == status
    assert words in answer.text
