"""The lists that everyone sees are read and rendered only when they may have changed."""

from types import SimpleNamespace

import pytest
from django.utils import translation

from games.runtime import Topic
from lobby.tables import shared_rows as module
from lobby.tables.shared_rows import KEPT_IN_A_CROWD_SECONDS, SharedRows
from tests.support.duels import table

CHANGES = Topic[None]("changes")


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(module, "time", clock)
    return clock


def test_one_read_serves_every_page_until_a_change(clock, alice, django_assert_num_queries):
    (shared := SharedRows()).follow(CHANGES)
    first = shared.recent().rows
    with django_assert_num_queries(0):
        assert shared.recent().rows is shared.latest().rows is first
        with translation.override("fr"):
            assert "Aucune table ouverte" in shared.recent().rows["tables"]
    duel_id = table(alice)
    CHANGES.tell_here(None)
    assert duel_id in shared.recent().rows["tables"]


@pytest.mark.parametrize(("crowd", "lags"), [(1, True), (2, False)])
def test_pages_lag_only_with_a_crowd_and_for_a_moment(clock, alice, monkeypatch, crowd, lags):
    monkeypatch.setattr(module, "CROWD", crowd)
    (shared := SharedRows()).follow(CHANGES)
    shared.recent()
    duel_id = table(alice)
    CHANGES.tell_here(None)
    assert (duel_id not in shared.recent().rows["tables"]) == lags
    assert shared.rest() == (KEPT_IN_A_CROWD_SECONDS if lags else 0)
    clock.now += KEPT_IN_A_CROWD_SECONDS
    assert duel_id in shared.recent().rows["tables"]
