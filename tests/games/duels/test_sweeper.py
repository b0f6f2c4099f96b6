"""Duels that cannot be settled are put off, and stop nobody else's clock."""

from datetime import timedelta

import pytest

from games import duels, players
from games.duels import sweeper
from games.models import Duel, Run
from tests.support.duels import begin, let_pass
from tests.support.rounds import common_round

pytestmark = pytest.mark.storage


def spoil(duel_ids):
    Run.objects.filter(duel__in=duel_ids).update(placed=2, cells="a1a1", times="1 2 ")


def test_broken_duels_do_not_stop_the_clock(clock, caplog):
    openers = [players.new_guest() for __ in range(sweeper.MOST_OTHERS + 6)]
    *broken, sound = tables = [duels.open_table(opener).id for opener in openers]
    for duel_id, opener in zip(tables, openers, strict=True):
        begin(duel_id, opener)
    for duel_id in broken:
        let_pass(timedelta(seconds=5), duel_id)
    spoil(broken)
    clock.advance(seconds=302)
    assert list(Run.objects.filter(state="done").values_list("duel", flat=True)) == [sound]
    assert caplog.text.count("could not be settled") == len(broken)

    Run.objects.filter(duel__in=broken).update(cells="a1a2")
    clock.advance(seconds=sweeper.PUT_OFF.total_seconds())
    assert Run.objects.filter(state="done").count() == len(tables)


def test_one_broken_entry_does_not_hold_back_its_set(clock, alice, bob, carol):
    __, (broken, *sound) = common_round(alice, bob, carol)
    spoil([broken])
    clock.advance(seconds=302)
    assert set(Duel.objects.filter(state="over").values_list("pk", flat=True)) == set(sound)
