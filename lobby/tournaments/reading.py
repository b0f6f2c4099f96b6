"""A tournament read once for all who look at it: routes, pages and sockets."""

from functools import cached_property

from games.duels.visibility import timestamp
from games.models import Duel, DuelState
from lobby.tournaments import shapes, standings
from lobby.tournaments.models import RoundState, Status, Tournament, TournamentRound
from lobby.tournaments.paces import pace_of
from lobby.tournaments.standings import Standing


class Reading:
    """Each part is read from the database when it is first asked for."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.pace = pace_of(tournament)

    @cached_property
    def rounds(self) -> list[TournamentRound]:
        return list(self.tournament.rounds.select_related("round"))

    def rounds_in(self, state: RoundState) -> list[TournamentRound]:
        return [round_ for round_ in self.rounds if round_.state == state]

    @property
    def in_play(self) -> TournamentRound | None:
        return next(iter(self.rounds_in(RoundState.PLAYING)), None)

    @property
    def upcoming(self) -> TournamentRound | None:
        return next(iter(self.rounds_in(RoundState.UPCOMING)), None)

    @cached_property
    def players(self) -> int:
        return self.tournament.field.count()

    @cached_property
    def standings(self) -> list[Standing]:
        return standings.of(self.tournament)

    @cached_property
    def standing_of(self) -> dict[int, Standing]:
        return {row.player_id: row for row in self.standings}

    @cached_property
    def status_of(self) -> dict[int, str]:
        return dict(self.tournament.entrants.values_list("player", "status"))

    @cached_property
    def absent(self) -> set[int]:
        """The players who placed no card in the last round that they were dealt."""
        return set(self.tournament.entrants.filter(absences__gt=0).values_list("player", flat=True))

    @cached_property
    def entry_of(self) -> dict[int, str]:
        """By player, their entry in the round being played."""
        if self.in_play is None:
            return {}
        if self.tournament.in_own_time:
            deals = [deal.round_id for deal in self.rounds_in(RoundState.PLAYING)]
            unended = Duel.objects.filter(round__in=deals, state=DuelState.PLAYING)
            return dict(unended.values_list("opener", "pk"))
        return dict(Duel.objects.filter(round=self.in_play.round_id).values_list("opener", "pk"))

    @cached_property
    def public(self) -> shapes.Tournament:
        tournament = self.tournament
        return {
            "id": tournament.id,
            "name": tournament.name,
            "state": tournament.state,
            "ending": tournament.ending or None,
            "organiser": tournament.creator.name,
            "club": tournament.club.slug if tournament.club else None,
            "members_only": tournament.members_only,
            "pace": tournament.pace,
            "pause_seconds": tournament.pause_seconds,
            "card_seconds": tournament.card_seconds,
            "open_minutes": tournament.open_minutes,
            "starts_at": timestamp(tournament.starts_at) if tournament.starts_at else None,
            "closes_at": timestamp(tournament.closes_at) if tournament.closes_at else None,
            "challenge": tournament.challenge,
            "held": tournament.held,
            "players": self.players,
            "entered": False,
            "my_duel": None,
            "rounds": [_round(round_) for round_ in self.rounds],
        }

    def as_seen(self, viewer_id: int | None) -> shapes.Tournament:
        seen = self.public.copy()
        if viewer_id is not None:
            seen["entered"] = self.status_of.get(viewer_id) == Status.ENTERED
            seen["my_duel"] = self.entry_of.get(viewer_id)
        return seen


def _round(placed: TournamentRound) -> shapes.TournamentRound:
    closes_at = placed.round.closes_at if placed.round.shared else None
    return {
        "id": placed.round_id,
        "number": placed.number,
        "state": placed.state,
        "starts_at": timestamp(placed.starts_at) if placed.starts_at else None,
        "closes_at": timestamp(closes_at) if closes_at else None,
        "commitment": placed.round.commitment,
        "seed": placed.round.seed if placed.round.revealed_at else None,
    }
