"""A day from where one viewer stands."""

import random
from functools import cached_property

from django.utils import timezone

from games.coach import reviews
from games.coach.shapes import LevelScore
from games.duels import snapshot
from games.duels.revealed import public_seed
from games.duels.snapshot import Snapshot
from games.models import Duel, Player
from games.rounds import standings
from lobby.daily import chart, days, streaks
from lobby.daily.models import Day

# Open pages ask for the new day over this many seconds, not all at midnight.
_SPREAD = 120


class Attempt:
    """Each part is read when a template first asks for it."""

    def __init__(self, day: Day, viewer: Player | None, today: Day | None = None) -> None:
        self.day, self.viewer = day, viewer
        self.today = today or days.today()
        self.is_today = day == self.today
        self.seed = public_seed(day.round)

    @cached_property
    def _entry(self) -> tuple[str, str] | None:
        if self.viewer is None:
            return None
        entries = Duel.objects.filter(round=self.day.round_id, opener=self.viewer)
        return entries.values_list("pk", "runs__state").first()

    @property
    def duel_id(self) -> str | None:
        return self._entry[0] if self._entry else None

    @property
    def state(self) -> str:
        """The state of the viewer's run. One who has not entered is waiting too."""
        return self._entry[1] if self._entry else "waiting"

    @cached_property
    def duel(self) -> Snapshot:
        assert self.duel_id
        return snapshot.load(self.duel_id)

    @cached_property
    def scores(self) -> standings.Scores:
        return standings.scores_of(self.day.round)

    @cached_property
    def standing(self) -> standings.Standing | None:
        if self.viewer is None or self.state != "done":
            return None
        return standings.standing_of(self.day.round, self.scores, self.viewer.pk)

    @cached_property
    def streak(self) -> int:
        return streaks.streak(self.viewer, self.today.date)

    @cached_property
    def par(self) -> list[LevelScore] | None:
        """The levels' scores are part of a debrief: only for one whose run has ended."""
        if self.viewer is None or self.state != "done":
            return None
        if par := reviews.par_of(self.day.round.seed):
            return par
        reviews.debrief(self.duel, self.viewer.pk)
        return None

    @cached_property
    def chart(self) -> chart.Chart | None:
        if self.standing is None:
            return None
        return chart.draw(self.scores, self.standing.score, self.par or [])

    @property
    def next_deal_in(self) -> dict[str, int]:
        hours, seconds = divmod(self._seconds_left + 59, 3600)
        return {"hours": hours, "minutes": seconds // 60}

    @property
    def renew_in(self) -> int:
        return self._seconds_left + random.randint(2, _SPREAD)

    @property
    def _seconds_left(self) -> int:
        return max(1, int((days.closing_time(self.today) - timezone.now()).total_seconds()))
