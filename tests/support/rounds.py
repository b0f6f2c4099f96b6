"""Rounds made inside the test process, and a clock that a test can set."""

from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from games import duels
from games.models import Round
from games.rounds import entries, revealing
from tests.support.duels import SEED, play


class Clock:
    """Stands still until it is set. Setting it does what the server's clock would."""

    def __init__(self):
        self.now = timezone.now()

    def set(self, moment):
        self.now = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
        while duels.sweep():
            pass
        revealing.reveal_due()

    def advance(self, **time):
        self.set(self.now + timedelta(**time))


@pytest.fixture
def clock(db, monkeypatch):
    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


def open_round(**time):
    return Round.objects.create(
        seed=SEED, seconds=300, closes_at=timezone.now() + timedelta(**time)
    )


def common_round(*players):
    """A round whose clocks have just started, and each player's entry."""
    round_ = Round.objects.create(seed=SEED, seconds=300, together=True)
    made = entries.start_together(round_.id, [player.pk for player in players])
    round_.refresh_from_db()
    return round_, [made[player.pk] for player in players]


def played(round_, player, cells):
    return play(entries.enter(round_.id, player).id, player, cells)
