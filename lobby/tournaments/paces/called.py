"""Called: the whole field gets each card at the same moment, so nobody can learn one early."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from games.models import Round
from games.rounds import broadcast, calling
from games.rounds.broadcast import Broadcast
from games.rules import PILE_SIZE
from lobby.tournaments import schedule
from lobby.tournaments.models import Ending, Paced, TournamentRound
from lobby.tournaments.paces.round_by_round import RoundByRound


class Called(RoundByRound):
    """During a round, holding the tournament pauses the calling."""

    label = pgettext_lazy("pace", "Called")
    summary = pgettext_lazy(
        "pace", "Everyone gets each card at the same moment, so nobody can see one early."
    )
    reads = ("pause_seconds", "card_seconds")
    largest_field = 500

    @classmethod
    def duration(cls, paced: Paced, rounds: int) -> timedelta:
        return rounds * (timedelta(seconds=PILE_SIZE * paced.card_seconds) + paced.pause)

    def new_round(self) -> Round:
        seconds = self.tournament.card_seconds
        return Round.objects.create(
            seconds=PILE_SIZE * seconds, card_seconds=seconds, together=True
        )

    def deal(self, played: TournamentRound, player_ids: list[int]) -> None:
        calling.start(played.round_id, player_ids, played.starts_at)

    def hold(self) -> None:
        was_held = self.tournament.held
        super().hold()
        if not was_held and (in_play := schedule.round_in_play(self.tournament)):
            calling.pause(in_play.round_id)
            self.tournament.due_at = timezone.now() + schedule.LONGEST_HELD

    def resume(self) -> None:
        super().resume()
        if in_play := schedule.round_in_play(self.tournament):
            calling.resume(in_play.round_id)
            self.tournament.due_at = None

    def shorten(self) -> None:
        """A round that is paused ends there, and counts for the cards called so far."""
        super().shorten()
        if self.tournament.held and (in_play := schedule.round_in_play(self.tournament)):
            _stop(in_play)

    def advance(self, in_play: TournamentRound) -> None:
        """The calling was paused, and never resumed."""
        schedule.end(self.tournament, Ending.ABANDONED)
        _stop(in_play)

    def ends_at(self, in_play: TournamentRound) -> datetime | None:
        return None

    def broadcast(self, played: TournamentRound) -> Broadcast:
        return broadcast.of(played.round)


def _stop(in_play: TournamentRound) -> None:
    # After the commit: runs are locked before their tournament, never the other way round.
    transaction.on_commit(lambda: calling.stop(in_play.round_id))
