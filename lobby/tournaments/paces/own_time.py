"""Own time: every round is open at once, and each entrant plays them in order when they like."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop as _
from django.utils.translation import pgettext_lazy

from games.core.refusals import Refusal
from games.models import Duel, NoticeKind, Round
from games.models.players import UNRANKED
from games.rounds import entries
from lobby.tournaments import schedule, scoring, standings, telling
from lobby.tournaments.models import Ending, Paced, RoundState, State, TournamentRound
from lobby.tournaments.paces.base import Pace

# Whoever has a deal left is told this long before the close.
REMINDER = timedelta(days=1)
_RETRY = timedelta(seconds=1)


class OwnTime(Pace):
    label = pgettext_lazy("pace", "Own time")
    summary = pgettext_lazy(
        "pace", "Each plays when they like, so it relies on trust: a friend could tell the cards."
    )
    reads = ("open_minutes",)
    fewest_players = 0

    @classmethod
    def duration(cls, paced: Paced, rounds: int) -> timedelta:
        return timedelta(minutes=paced.open_minutes)

    def new_round(self) -> Round:
        return Round.objects.create(seconds=settings.RUN_SECONDS, shared=True)

    def start(self) -> None:
        self._open_from(timezone.now())

    def open(self, upcoming: TournamentRound) -> None:
        """A late start leaves the close where the calendar has it, unless that has passed too."""
        now, planned = timezone.now(), self.tournament.starts_at
        self._open_from(planned if planned and now < planned + self._span else now)

    def open_rounds(self) -> None:
        """Open those that are upcoming, until the tournament's close."""
        tournament = self.tournament
        upcoming = tournament.rounds.filter(state=RoundState.UPCOMING)
        Round.objects.filter(pk__in=upcoming.values("round")).update(closes_at=tournament.closes_at)
        upcoming.update(state=RoundState.PLAYING, starts_at=tournament.starts_at)

    def advance(self, in_play: TournamentRound) -> None:
        tournament = self.tournament
        tournament.due_at = None
        if not tournament.is_closed:
            behind = tournament.field.filter(rounds_dealt__lt=tournament.scored_rounds.count())
            ids = behind.values_list("player", flat=True)
            telling.tell(tournament, NoticeKind.TOURNAMENT_CLOSING, ids)
        elif not entries.hurry_unstarted(self._round_ids):
            tournament.due_at = timezone.now() + _RETRY

    def close(self, played: TournamentRound) -> None:
        tournament = self.tournament
        scoring.score_round(played)
        played.state = RoundState.VOID if played.round.void else RoundState.OVER
        played.save(update_fields=["state"])
        if self._in_play.exists():
            return
        if not tournament.entrants.filter(rounds_played__gt=0).exists():
            return schedule.end(tournament, Ending.NOBODY_LEFT)
        schedule.end(tournament, Ending.SHORTENED if tournament.shortened else Ending.PLAYED)
        telling.tell(tournament, NoticeKind.TOURNAMENT_RESULT)

    def hold(self) -> None:
        raise Refusal("invalid", _("A tournament in own time cannot be held."))

    def resume(self) -> None:
        """It is never held."""

    def shorten(self) -> None:
        tournament = self.tournament
        if tournament.state == State.UPCOMING:
            raise Refusal("not_started", _("No round has been played yet. Cancel it instead."))
        if not tournament.is_closed:
            tournament.shortened = True
            tournament.closes_at = tournament.due_at = timezone.now()
            entries.close_early(self._round_ids)

    def ends_at(self, in_play: TournamentRound) -> datetime | None:
        return self.tournament.closes_at

    def is_too_late(self, in_play: TournamentRound) -> bool:
        return self.tournament.is_closed

    def recount(self) -> None:
        for played in self._in_play:
            scoring.score_round(played)

    def take_in(self, ended: Collection[Duel]) -> None:
        """These entries have just ended. Count them, and tell whoever their players have passed."""
        before = self._merits()
        for played in self._in_play.filter(round__in={duel.round_id for duel in ended}):
            scoring.score_round(played)
        if self.tournament.is_closed:
            return
        after, movers = self._merits(), {duel.opener_id for duel in ended}
        passed = [
            player_id
            for player_id in before.keys() - movers
            if any(
                before.get(mover, (0, 0)) <= before[player_id] and after[mover] > after[player_id]
                for mover in movers & after.keys()
            )
        ]
        telling.tell_passed(self.tournament, passed)

    @property
    def _span(self) -> timedelta:
        return self.duration(self.tournament, self.tournament.round_count)

    @property
    def _in_play(self) -> QuerySet[TournamentRound]:
        return self.tournament.rounds.filter(state=RoundState.PLAYING)

    @property
    def _round_ids(self) -> list[str]:
        return list(self._in_play.values_list("round", flat=True))

    def _open_from(self, at: datetime) -> None:
        tournament = self.tournament
        tournament.state, tournament.announced = State.PLAYING, True
        tournament.starts_at, tournament.closes_at = at, at + self._span
        reminder = at + self._span - REMINDER
        tournament.due_at = reminder if reminder > timezone.now() else None
        self.open_rounds()
        telling.tell(tournament, NoticeKind.TOURNAMENT_OPEN)

    def _merits(self) -> dict[int, standings.Merit]:
        """Of the people who have played."""
        ranked = self.tournament.entrants.filter(standings.NOT_OUT, rounds_played__gt=0)
        rows = ranked.exclude(UNRANKED).values_list("player", "points", "total")
        return {player_id: (points, total) for player_id, points, total in rows}
