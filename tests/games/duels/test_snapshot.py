"""A snapshot is the same whether or not it reuses what a room has played."""

import pytest

from games.duels import snapshot
from tests.support.bots import TOP_ROW
from tests.support.duels import begin, seated


@pytest.mark.parametrize("in_room", [0, 6, 12, 20], ids=["none", "behind", "level", "ahead"])
def test_a_room_that_lags_or_leads_changes_nothing(alice, bob, monkeypatch, in_room):
    begin(duel_id := seated(alice, bob), alice, TOP_ROW[:in_room])
    held = snapshot.load(duel_id)
    begin(duel_id, alice, TOP_ROW[:12])
    replayed = snapshot.load(duel_id)
    monkeypatch.setattr(snapshot, "held_by_room", {duel_id: held}.get)
    assert snapshot.load(duel_id) == replayed
