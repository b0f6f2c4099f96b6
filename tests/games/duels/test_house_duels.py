import json

import psutil
import pytest

from games import duels, players, thinker
from games.coach import reviews
from games.core.refusals import Refusal
from games.duels import store_house_run
from games.duels.visibility import record_of
from games.rules import record
from games.runtime import jobs
from tests.support.bots import TOP_ROW
from tests.support.duels import SEED, finished, play
from tests.support.waiting import until


@pytest.mark.storage
@pytest.mark.slow
def test_the_house_plays_once_the_player_has_and_the_duel_is_reviewed(site):
    guest = site.guest()
    duel = guest.post("/duels", house=2)
    assert (duel["state"], duel["rated"], duel["runs"][1]["kind"]) == ("playing", False, "house")
    duel = duel["id"]
    assert guest.refusal(f"/duels/{duel}/review", "GET") == "sealed"
    with guest.socket(duel) as socket:
        guest.do("start", duel)
        guest.place(duel, TOP_ROW[:6])
        assert guest.duel(duel)["runs"][1]["placed"] == 0
        guest.do("finish", duel)
        over = socket.until("duel", state="over")
    server = psutil.Process(site.process.pid)
    assert {child.nice() > server.nice() for child in server.children()} == {True}
    house = over["runs"][1]
    alone = site.command("house", "--level", "2", "--seeds", "-", input=over["seed"])
    assert json.loads(alone.stdout)["cells"] == [move["cell"] for move in house["moves"]]
    record.verify(record.read(guest.request("GET", f"/duels/{duel}/record").content))
    me = guest.get(f"/players/{guest.name}")
    assert (me["wins"], me["losses"], me["draws"]) == (0, 0, 0)

    path = f"/duels/{duel}/review"
    assert site.visitor().request("GET", path).status_code == 202
    review = until(lambda: "runs" in (answer := guest.get(path)) and answer, patience=180)
    assert [len(run["moves"]) for run in review["runs"]] == [6, 50]
    assert review["runs"][0]["loss"] > 0
    assert guest.get(path) == review


@pytest.mark.parametrize("terms", [{"house": 0}, {"house": 6}, {"house": 1, "rated": True}])
def test_a_house_duel_has_a_level_and_no_other_term(site, terms):
    assert site.player().refusal("/duels", **terms) == "invalid"


def test_the_highest_level_beaten_is_kept(alice):
    for level, house_cells in ((3, ["a1"]), (1, ["a1"]), (5, TOP_ROW)):
        duel = duels.open_house_duel(alice, level).id
        alice.opened.update(seed=SEED)
        play(duel, alice)
        store_house_run(duel, house_cells)
    alice.refresh_from_db()
    assert (alice.house_beaten, alice.wins, alice.draws) == (3, 0, 0)


def test_the_house_and_the_judges_each_have_a_bounded_queue(alice, bob, monkeypatch):
    monkeypatch.setattr(thinker, "MAX_QUEUED", 1)
    first, second = finished(alice, bob), finished(alice, bob)
    assert reviews.review(first, "here") is reviews.review(first, "here") is None
    play(duels.open_house_duel(alice, 1).id, alice)
    for more in (
        lambda: reviews.review(second, "here"),
        lambda: duels.open_house_duel(players.new_guest(), 1),
    ):
        with pytest.raises(Refusal, match="unavailable"):
            more()
    claims = [jobs.claim(queue) for queue in (thinker.HOUSE, thinker.JUDGING) * 2]
    assert [job and job.task for job in claims] == ["house run", "review", None, None]


def test_practice_is_a_seed_and_cells(site):
    visitor = site.visitor()
    assert visitor.post("/practice")["seed"] != visitor.post("/practice")["seed"]
    whole = visitor.post("/practice", seed=SEED, cells=TOP_ROW)
    assert (whole["score"], whole["card"]) == (170, None)
    hint = visitor.post("/practice/hint", seed=SEED, cells=["a1", "b1"])
    assert (len(hint["losses"]), hint["losses"][hint["cell"]]) == (23, 0)
    assert visitor.refusal("/practice/hint", cards=["Ah"], cells=[]) == "invalid"
    assert visitor.refusal("/practice", seed=SEED, cells=["a1", "a1"]) == "cell_taken"
    assert visitor.refusal("/practice/hint", seed=SEED, cells=TOP_ROW) == "run_over"


def test_a_house_duel_can_be_cancelled_until_it_starts(alice):
    unstarted, started = (duels.open_house_duel(alice, level).id for level in (1, 2))
    record.verify(record_of(duels.cancel(unstarted, alice)))
    duels.start(started, alice)
    with pytest.raises(Refusal, match="cannot_cancel"):
        duels.cancel(started, alice)
    assert [run.duel_id for run in alice.unfinished_runs] == [started]
