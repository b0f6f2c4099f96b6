"""The real house in the test's own process, with its queues' jobs done by hand."""

import json
from pkgutil import resolve_name

import pytest

from games.coach import judging
from games.runtime import jobs
from games.thinker import HOUSE, JUDGING, adviser, judges, thinker


@pytest.fixture
def quick_house(monkeypatch):
    for each in (thinker, adviser, judges):
        monkeypatch.setattr(each, "ask", ask)


def ask(function, *arguments, answers={}):  # noqa: B006
    """Each question is worked out once for all the tests."""
    key = json.dumps([function, arguments])
    if key not in answers:
        answers[key] = json.dumps(resolve_name(f"games.house.{function}")(*arguments))
    return json.loads(answers[key])


def work():
    while job := jobs.claim(HOUSE) or jobs.claim(JUDGING):
        jobs.do(job)


def catch_up():
    """What an idle server does, until every ended run has its luck."""
    while judging.catch_up():
        work()
