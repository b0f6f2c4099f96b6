"""Hints are shared: those who ask without pause cannot use up someone else's."""

import threading
from concurrent.futures import ThreadPoolExecutor

from games.jobs import adviser
from tests.support.waiting import until


def test_three_greedy_askers_leave_a_turn_for_a_fourth(monkeypatch):
    thinking, answered = threading.Event(), []

    def think(function, asker):
        thinking.wait(60)
        answered.append(asker)

    monkeypatch.setattr(adviser._thinker, "ask", think)
    with ThreadPoolExecutor(31) as threads:
        greedy = [threads.submit(adviser.ask, asker, "hint", asker) for asker in "abc" * 10]
        until(lambda: sum(each.done() for each in greedy) == 24, "the surplus to be refused")
        polite = threads.submit(adviser.ask, "d", "hint", "d")
        until(lambda: len(adviser._line) == 7, "the fourth asker to line up")
        thinking.set()
        polite.result()
    assert sorted(answered) == [*"aabbccd"]
    assert {each.exception().retry_after for each in greedy if each.exception()} == {1}
