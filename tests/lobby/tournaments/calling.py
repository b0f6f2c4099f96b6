"""A called round driven inside the test process, where the test is the caller."""

import time
from datetime import timedelta

from django.utils import timezone

from games.duels import snapshot
from games.live import referee, writer
from games.models import Duel, Round
from games.rounds import calling, revealing
from tests.lobby.tournaments.evening import Evening


class CalledEvening(Evening):
    def __init__(self, organiser, *players, **terms):
        super().__init__(organiser, *players, pace="called", **terms)
        self.deal()

    @property
    def round(self):
        return Round.objects.get(pk=self.round_id)

    def entry(self, player):
        return snapshot.load(Duel.objects.get(round=self.round_id, opener=player).id)

    def put(self, player, cell, n=None):
        """A move, as the referee judges it and the writer stores it."""
        entry = self.entry(player)
        n = entry.call.n if n is None else n
        seat, run = referee.judge(entry, player.pk, n, cell, time.time())
        move = writer.Move(seat.run_id, n, run.score, cell, f"{run.placements[-1].ms} ")
        assert writer.store([move]) == [True]

    def look(self, after=0):
        """What a caller does, this many seconds from now."""
        progress = calling.advance(self.round_id, timezone.now() + timedelta(seconds=after))
        if progress and not progress.call.is_open:
            progress = calling.advance(self.round_id, timezone.now())
        revealing.reveal_due()
        return progress

    def run_out(self):
        return self.look(after=100)
