"""A day from where one viewer stands."""

import random
from functools import cached_property

from django.utils import timezone

from games.coach import reviews
from games.coach.shapes import LevelScore
from games.duels import snapshot
from games.duels.revealed import public_seed
from games.duels.snapshot import Snapshot
from games.models import Duel, Player, Run, RunState
from games.rounds import standings
from lobby.daily import chart, days, streaks
from lobby.daily.models import Day

# Open pages ask for the new day over this many seconds, not all at midnight.
_SPREAD = 10
# The seconds between two looks at standings that still move, and at what is about to end.
_WHILE_OPEN, _WHILE_ENDING, _WHILE_THINKING = 60, 10, 2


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
        """As it stood on this day."""
        return streaks.streak(self.viewer, self.day.date)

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
    def renew_in(self) -> int | None:
        """The seconds for which the standings may be shown. None once they are final."""
        if self.seed:
            return None
        if not self.is_today or self.state == "playing":
            return _WHILE_ENDING
        return min(_WHILE_OPEN, self._until_the_new_day)

    @property
    def renew_chart_in(self) -> int | None:
        return _WHILE_THINKING if self.standing and not self.par else self.renew_in

    @property
    def renew_card_in(self) -> int | None:
        """The lobby shows no standings to someone who has not played."""
        return self._until_the_new_day if self.state == "waiting" else self.renew_in

    @property
    def _until_the_new_day(self) -> int:
        return self._seconds_left + random.randint(1, _SPREAD)

    @property
    def _seconds_left(self) -> int:
        return max(1, int((days.closing_time(self.today) - timezone.now()).total_seconds()))


def current(viewer: Player | None) -> Attempt:
    """Today's, unless the viewer is still playing a run that they began before midnight."""
    today = days.today()
    attempt = Attempt(today, viewer, today)
    if viewer:
        fields = "duel__round", "duel", "state"
        todays = Run.objects.filter(duel__round=today.round_id, duel__opener=viewer)
        in_play = viewer.unfinished_runs.filter(
            state=RunState.PLAYING, duel__round__day__isnull=False
        )
        found = todays.values_list(*fields).union(in_play.values_list(*fields))
        entries = {round_id: (duel_id, state) for round_id, duel_id, state in found}
        attempt._entry = entries.pop(today.round_id, None)
        if entries:
            day = Day.objects.select_related("round").filter(round__in=entries).earliest("date")
            return Attempt(day, viewer, today)
    return attempt
