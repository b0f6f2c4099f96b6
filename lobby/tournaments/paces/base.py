"""What every pace answers.

A method that changes a tournament is called with it locked, and its caller saves it. A template in
`tournaments/paces/<name>/` takes the place of the one of the same name in `tournaments/parts/`.
"""

from abc import ABC, abstractmethod
from datetime import datetime, timedelta
from typing import ClassVar

from django.utils.functional import Promise

from games.models import Round
from games.rounds.broadcast import Broadcast
from lobby.tournaments import schedule
from lobby.tournaments.models import Paced, Tournament, TournamentRound


class Pace(ABC):
    # For the forms: its name, and one sentence.
    label: ClassVar[Promise]
    summary: ClassVar[Promise]
    # The fields of `Paced` that it reads. The forms show no other.
    reads: ClassVar[tuple[str, ...]]
    fewest_players: ClassVar[int] = 2
    largest_field: ClassVar[int] = 1000

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    @classmethod
    @abstractmethod
    def duration(cls, paced: Paced, rounds: int) -> timedelta:
        """How long it takes at most, as the forms and a calendar show it."""

    @abstractmethod
    def new_round(self) -> Round:
        """Store a deal for a round to come."""

    @abstractmethod
    def start(self) -> None:
        """An organiser has pressed Start. Set `starts_at`, and open or plan the first round."""

    @abstractmethod
    def open(self, upcoming: TournamentRound) -> None:
        """The time of the next round has come."""

    def advance(self, in_play: TournamentRound) -> None:
        """The `due_at` that this pace set has come while a round is being played."""
        self.tournament.due_at = None

    @abstractmethod
    def close(self, played: TournamentRound) -> None:
        """A round has been revealed. Score it, and go on or end the tournament."""

    @abstractmethod
    def hold(self) -> None:
        """An organiser has pressed Hold, perhaps twice."""

    @abstractmethod
    def resume(self) -> None:
        """An organiser has pressed Resume, perhaps twice."""

    @abstractmethod
    def shorten(self) -> None:
        """An organiser ends it early, and what was played counts."""

    @abstractmethod
    def ends_at(self, in_play: TournamentRound) -> datetime | None:
        """What the pages count down to during a round."""

    def recount(self) -> None:  # noqa: B027
        """Who counts in the field has changed. Points that are final stay as they are."""

    def is_too_late(self, in_play: TournamentRound) -> bool:
        """Whether someone who entered now would have nothing left to play."""
        return False

    def broadcast(self, played: TournamentRound) -> Broadcast | None:
        """What everyone may see of a round before it is revealed, if anything."""
        return None

    def add_round(self, number: int) -> None:
        self.tournament.rounds.create(round=self.new_round(), number=number)

    def lay_out_rounds(self) -> None:
        """Give a tournament that has not started its rounds, in place of any that it had."""
        schedule.drop_upcoming_rounds(self.tournament)
        for number in range(1, self.tournament.round_count + 1):
            self.add_round(number)
