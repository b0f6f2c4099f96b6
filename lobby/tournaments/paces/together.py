"""Together: all the clocks of a round start at once, and each player goes at their own speed."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils.translation import pgettext_lazy

from games.models import Round
from games.rounds import broadcast, entries
from games.rounds.broadcast import Broadcast
from lobby.tournaments.models import Paced, TournamentRound
from lobby.tournaments.paces.round_by_round import RoundByRound


class Together(RoundByRound):
    label = pgettext_lazy("pace", "Together")
    summary = pgettext_lazy("pace", "All clocks start at once, and each plays at their own speed.")
    reads = ("pause_seconds",)

    @classmethod
    def duration(cls, paced: Paced, rounds: int) -> timedelta:
        return rounds * (timedelta(seconds=settings.RUN_SECONDS) + paced.pause)

    def new_round(self) -> Round:
        return Round.objects.create(seconds=settings.RUN_SECONDS, together=True)

    def deal(self, played: TournamentRound, player_ids: list[int]) -> None:
        entries.start_together(played.round_id, player_ids, played.starts_at)

    def ends_at(self, in_play: TournamentRound) -> datetime:
        assert in_play.starts_at
        return in_play.starts_at + timedelta(seconds=in_play.round.seconds)

    def broadcast(self, played: TournamentRound) -> Broadcast:
        return broadcast.of(played.round)
