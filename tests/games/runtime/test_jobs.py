"""The order in which jobs are done, and what becomes of those that fail."""

from datetime import timedelta

import pytest
from django.db.models import F

from games import duels
from games.models import Job
from games.runtime import jobs
from games.thinker import HOUSE
from tests.support.duels import play, registered

pytestmark = [pytest.mark.storage, pytest.mark.django_db]
LINE = jobs.Queue("test")


@pytest.fixture
def task(monkeypatch):
    def do(job):
        if job.key == "broken":
            raise ValueError("no")

    monkeypatch.setitem(jobs.tasks, "test", jobs.Task("test", LINE, do, attempts=2))
    return jobs.tasks["test"]


def claim_all(line=LINE):
    return list(iter(lambda: jobs.claim(line), None))


def let_pass(time):
    Job.objects.update(turn=F("turn") - time, free_at=F("free_at") - time)


def test_askers_take_turns_however_much_one_asks(task):
    for key in ("a1", "a2", "a3", "a1", "b1", "b2"):
        jobs.enqueue(task, key, asker=key[0], cost=1)
    assert [job.key for job in claim_all()] == ["a1", "b1", "a2", "b2", "a3"]


def test_quick_work_passes_slow_work_but_not_for_ever(task):
    jobs.enqueue(task, "old and slow", cost=1)
    let_pass(timedelta(seconds=jobs.STRETCH))
    jobs.enqueue(task, "slow", cost=1)
    jobs.enqueue(task, "quick", cost=0.01)
    assert [job.key for job in claim_all()] == ["old and slow", "quick", "slow"]


def test_a_level_1_run_passes_the_level_5_runs_before_it():
    duel_ids = []
    for number, level in enumerate([5, 5, 5, 1]):
        player = registered(f"player{number}")
        duel_ids.append(duels.open_house_duel(player, level).id)
        play(duel_ids[-1], player, ["a1"])
    assert jobs.claim(HOUSE).key == duel_ids[-1]


def test_a_dead_process_s_job_is_taken_up_and_a_live_one_s_is_not(task):
    jobs.enqueue(task, "dead")
    jobs.enqueue(task, "alive")
    _, alive = claim_all()
    let_pass(jobs.CLAIM)
    jobs.renew(alive)
    assert [job.key for job in claim_all()] == ["dead"]


def test_a_job_that_fails_is_put_off_then_dropped_and_stops_no_other(task, caplog):
    jobs.enqueue(task, "broken")
    jobs.enqueue(task, "sound")
    for job in claim_all():
        jobs.do(job)
    assert list(Job.objects.values_list("key", "failures")) == [("broken", 1)]
    assert "The job test failed" in caplog.text
    assert claim_all() == []
    let_pass(jobs.LONGEST_DELAY)
    jobs.do(*claim_all())
    assert not Job.objects.exists()
