"""Every ended run gets its luck, and it is told to those who may see that run."""

import json
import re

import pytest

from games import duels, rules
from games.coach import judging
from games.house.judge_command import report
from games.models import Debrief, Job, Run
from games.pages import luck
from games.runtime import jobs
from games.thinker import HOUSE, JUDGING, judges
from tests.support.bots import TOP_ROW
from tests.support.duels import SEED, begin, play, seated, table
from tests.support.house import ask, catch_up, quick_house, work  # noqa: F401
from tests.support.rounds import open_round, played

pytestmark = pytest.mark.usefixtures("quick_house")
CARDS = tuple(rules.deal(SEED))
ORDINARY = "on an ordinary deal, play like this makes about %d."
SHORT = TOP_ROW[:7]


def marks_in(page):
    return json.loads(re.search(r'id="luck-marks"[^>]*>(.*?)</script>', page.text)[1])


@pytest.mark.storage
def test_every_ended_run_gets_the_luck_that_judge_gives(api, alice, bob):
    play(duel_id := table(alice), alice, SHORT)
    played(open_round(hours=1), alice, SHORT)
    play(table(bob), bob, ())
    begin(table(bob), bob, SHORT)
    assert [run["luck"] for run in api(alice).every("/me/progress")] == [None, None]
    catch_up()
    offline = report([rules.Run(CARDS).play(SHORT)] * 2)
    progress, expected = api(alice).get("/me/progress"), offline["runs"][0]["luck"]
    assert [run["luck"] for run in progress["items"]] == [expected] * 2 != [0, 0]
    assert progress["strength"] == offline["strength"]
    assert list(bob.runs.order_by("pk").values_list("luck", flat=True)) == [0, None]
    api(alice).get(f"/duels/{duel_id}/debrief")
    work()
    assert api(alice).get(f"/duels/{duel_id}/debrief")["luck"] == expected
    assert expected in api(alice).get("/me/data")["luck"].values()


def test_a_debrief_older_than_luck_keeps_its_moves(alice):
    play(table(alice), alice, ["c3"])
    old = [{"n": 0, "cell": "c3", "best": "a1", "loss": 1, "expected": 9, "losses": {}}]
    Debrief.objects.create(run=Run.objects.get(), moves=old)
    catch_up()
    assert Debrief.objects.get().moves == old
    assert Run.objects.get().luck == Debrief.objects.get().luck


def test_what_someone_waits_for_goes_first_and_the_house_waits_for_no_debrief(api, alice, bob):
    play(watched := table(alice), alice, SHORT)
    play(table(bob), bob, SHORT)
    judging.catch_up()
    judging.catch_up()
    api(alice).get(f"/duels/{watched}/debrief")
    play(duels.open_house_duel(bob, 5).id, bob, SHORT)
    assert jobs.claim(HOUSE).task == "house run"
    assert [job and job.task for job in map(jobs.claim, [JUDGING] * 3)] == ["debrief", "luck", None]


def test_a_run_that_cannot_be_judged_holds_up_no_other(monkeypatch, alice):
    play(table(alice), alice, SHORT)
    play(table(alice), alice, ["c3"])
    monkeypatch.setattr(judges, "ask", lambda *asked: asked[2] != ["c3"] and ask(*asked))
    catch_up()
    assert [run.luck is None for run in Run.objects.order_by("pk")] == [False, True]
    assert Job.objects.get().failures == 1


def test_luck_is_told_only_as_far_as_the_run_may_be_seen(client, signed_in, api, alice, bob):
    play(duel_id := seated(alice, bob), alice, ask("player:play", 4, CARDS))
    path = f"/duels/{duel_id}/luck/"
    assert "hx-get" in signed_in(alice).get(path).text
    signed_in(alice).get(f"/duels/{duel_id}/debrief/")
    work()
    for rest in ("", "debrief/", "luck/"):
        mine = signed_in(alice).get(f"/duels/{duel_id}/{rest}")
        assert mine.text.count("You scored") == 1
        assert [mark["lucky"] for mark in marks_in(mine)] == [True, False]
    by_card = Debrief.objects.get().card_luck
    assert [by_card[mark["n"]] for mark in marks_in(mine)] == [max(by_card), min(by_card)]
    for other in client, signed_in(bob):
        assert "".join(other.get(path).text.split()) == '<divclass="luck"></div>'

    play(duel_id, bob, SHORT)
    assert path in client.get(f"/duels/{duel_id}/").text
    assert "hx-get" in client.get(path).text
    work()
    assert "Luck aside, you played better." in signed_in(alice).get(path).text
    assert "Luck aside, alice played better." in client.get(path).text
    assert "You scored" not in client.get(path).text
    api().get(f"/duels/{duel_id}/review")
    work()
    stored = list(Run.objects.order_by("seat").values_list("luck", flat=True))
    assert [run["luck"] for run in api().get(f"/duels/{duel_id}/review")["runs"]] == stored


def test_the_loser_may_have_played_better_or_it_is_too_close(client, alice, bob):
    play(duel_id := seated(alice, bob), alice, SHORT)
    play(duel_id, bob, SHORT)
    catch_up()
    assert "too close to say" in client.get(f"/duels/{duel_id}/luck/").text
    Debrief.objects.filter(run__player=bob).update(card_luck=[-300])
    assert "bob played better" in client.get(f"/duels/{duel_id}/luck/").text


@pytest.mark.parametrize(
    ("placed", "points", "told"),
    [
        (50, -93, "You scored 170. The cards cost you about 90: " + ORDINARY % 260),
        (50, 100, "You scored 170. The cards gave you about 100: " + ORDINARY % 70),
        (50, 400, "You scored 170, though the cards were kind."),
        (50, 9, "You scored 170, and the cards neither helped nor hurt you."),
        (3, 80, "You scored 0 in a run cut short, with kind cards until then."),
        (0, 0, ""),
    ],
)
def test_the_sentence_adds_up_and_promises_nothing_of_a_short_run(placed, points, told):
    assert luck.sentence(rules.Run(CARDS).play(TOP_ROW[:placed]), points) == told
