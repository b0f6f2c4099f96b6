"""A result's request for its luck, when the judges are behind."""

import re

import pytest

from games import runtime
from games.coach import judging
from games.thinker import JUDGING, MAX_QUEUED
from tests.support.duels import finished


@pytest.mark.parametrize(("ahead", "pause", "added"), [(0, 700, 1), (MAX_QUEUED, 10_000, 0)])
def test_a_crowd_asks_seldom_and_adds_no_job(client, alice, bob, ahead, pause, added):
    duel_id = finished(alice, bob).id
    for number in range(ahead):
        runtime.enqueue(judging.write_debrief, str(number))
    page = client.get(f"/duels/{duel_id}/luck/").text
    assert int(re.search(r"delay:(\d+)ms", page)[1]) == pause
    assert JUDGING.jobs().count() == ahead + added
