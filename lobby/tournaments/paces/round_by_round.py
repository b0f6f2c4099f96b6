"""What the paces share in which a whole field plays one round, pauses, and plays the next."""

from abc import abstractmethod

from django.utils import timezone
from django.utils.translation import gettext_noop as _

from games.core.refusals import Refusal
from lobby.tournaments import schedule, scoring
from lobby.tournaments.models import Ending, RoundState, State, TournamentRound
from lobby.tournaments.paces.base import Pace


class RoundByRound(Pace):
    @abstractmethod
    def deal(self, played: TournamentRound, player_ids: list[int]) -> None:
        """Make the entries of a round that has just started."""

    def start(self) -> None:
        """The first round starts after one pause, unless its set time is sooner."""
        tournament = self.tournament
        at = timezone.now() + tournament.pause
        if tournament.starts_at and not tournament.held:
            at = min(at, tournament.starts_at)
        tournament.starts_at, tournament.held = at, False
        schedule.announce(tournament)
        schedule.plan_next_round(tournament, at)

    def open(self, upcoming: TournamentRound) -> None:
        tournament = self.tournament
        field = list(tournament.field.values_list("player", flat=True))
        is_first = not schedule.has_begun(tournament)
        if is_first and len(field) < self.fewest_players:
            return schedule.end(tournament, Ending.TOO_FEW)
        if not field:
            return schedule.end(tournament, Ending.NOBODY_LEFT)
        upcoming.state, upcoming.starts_at = RoundState.PLAYING, timezone.now()
        upcoming.save()
        tournament.state, tournament.due_at = State.PLAYING, None
        if is_first:
            tournament.starts_at = upcoming.starts_at
        self.deal(upcoming, field)

    def close(self, played: TournamentRound) -> None:
        tournament = self.tournament
        played.state = RoundState.VOID if played.round.void else RoundState.OVER
        played.save(update_fields=["state"])
        if played.round.void:
            self.add_round(played.number)
        else:
            scoring.score_round(played)
            scoring.count_absences(played)
            if played.number == tournament.round_count:
                return schedule.end(tournament, Ending.PLAYED)
            if tournament.shortened:
                return schedule.end(tournament, Ending.SHORTENED)
        schedule.plan_next_round(tournament, timezone.now() + tournament.pause)

    def hold(self) -> None:
        tournament = self.tournament
        if not tournament.held and tournament.starts_at:
            tournament.held = True
            if not schedule.round_in_play(tournament):
                schedule.plan_next_round(tournament, None)

    def resume(self) -> None:
        """The round that was held starts after a whole pause, and not before the set start."""
        tournament = self.tournament
        if tournament.held:
            tournament.held = False
            if not schedule.round_in_play(tournament):
                assert tournament.starts_at
                at = max(timezone.now() + tournament.pause, tournament.starts_at)
                if at > tournament.starts_at and not schedule.has_begun(tournament):
                    schedule.move_start(tournament, at)
                    schedule.announce(tournament)
                schedule.plan_next_round(tournament, at)

    def shorten(self) -> None:
        """End after the round being played or, in a pause, with the standings as they are."""
        if schedule.round_in_play(self.tournament):
            self.tournament.shortened = True
        elif self.tournament.scored_rounds.exists():
            schedule.end(self.tournament, Ending.SHORTENED)
        else:
            raise Refusal("not_started", _("No round has been played yet. Cancel it instead."))

    def is_too_late(self, in_play: TournamentRound) -> bool:
        return self.tournament.shortened or in_play.number == self.tournament.round_count
