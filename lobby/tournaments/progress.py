"""A tournament in own time from where one viewer stands: what is left, and whose runs they see."""

from functools import cached_property
from typing import NamedTuple

from django.db.models import Case, When

from games.duels import shapes, snapshot
from games.duels.visibility import duel_as_seen
from games.models import Duel, DuelState, Player, Run, RunState
from lobby.tournaments import challenges, entering, organising, standings
from lobby.tournaments.models import Entrant, State, Status, Tournament, TournamentRound
from lobby.tournaments.parts import LISTED, Scene
from lobby.tournaments.standings import Played, Standing

# Beside the viewer's own. The page of the round lists the rest.
MOST_GRIDS = 11


class Deal(NamedTuple):
    played: TournamentRound
    # The viewer's entry, and the state of its run.
    duel: str | None
    state: str
    is_ended: bool

    @property
    def is_seen(self) -> bool:
        """Whether its runs are worth linking to. What they show is for `visibility` to say."""
        return self.state == RunState.DONE or self.played.round.revealed_at is not None


class Grid(NamedTuple):
    who: Standing
    duel: str
    run: shapes.Run
    is_mine: bool

    @property
    def cells(self) -> str:
        board = self.run["board"] or {}
        return " ".join(board.get(column + row, ".") for row in "12345" for column in "abcde")

    @property
    def best_move(self) -> int:
        return max((move["points"] for move in self.run["moves"] or ()), default=0)


class Progress(Scene):
    """Each part is read when a template first asks for it."""

    def __init__(self, tournament: Tournament, viewer: Player | None, asked: str = "") -> None:
        super().__init__(tournament)
        self.viewer, self._asked = viewer, asked
        self.viewer_id = viewer.pk if viewer else None

    @cached_property
    def entrant(self) -> Entrant | None:
        return self.tournament.entrants.filter(player=self.viewer).first() if self.viewer else None

    @cached_property
    def is_organiser(self) -> bool:
        return organising.is_organiser(self.tournament, self.viewer)

    @cached_property
    def is_outsider(self) -> bool:
        return entering.is_outsider(self.tournament, self.viewer)

    @property
    def is_in(self) -> bool:
        return self.entrant is not None and self.entrant.status == Status.ENTERED

    @property
    def is_removed(self) -> bool:
        return self.entrant is not None and self.entrant.status == Status.REMOVED

    @cached_property
    def maker(self) -> str:
        mine = self.standing_of.get(self.tournament.creator_id)
        return mine.name if mine else self.tournament.creator.name

    @cached_property
    def deals(self) -> list[Deal]:
        rounds = list(self.tournament.scored_rounds.select_related("round"))
        mine = Duel.objects.filter(round__in=[one.round_id for one in rounds], opener=self.viewer)
        found = mine.values_list("round", "pk", "runs__state", "state") if self.viewer else ()
        entries = {round_: (pk, run, duel == DuelState.OVER) for round_, pk, run, duel in found}
        unplayed = None, RunState.WAITING, False
        return [Deal(one, *entries.get(one.round_id, unplayed)) for one in rounds]

    @property
    def left(self) -> list[Deal]:
        if self.tournament.is_closed or self.is_removed or self.is_outsider:
            return []
        return [deal for deal in self.deals if not deal.is_ended]

    @property
    def running(self) -> Deal | None:
        return next((deal for deal in self.deals if deal.state == RunState.PLAYING), None)

    @property
    def may_enter(self) -> bool:
        is_barred = self.is_in or self.is_removed or self.is_outsider
        return self.tournament.state == State.UPCOMING and not is_barred

    @property
    def may_go_again(self) -> bool:
        has_result = self.have_played > 1 or self.tournament.state == State.OVER
        return self.tournament.challenge and self.is_in and has_result

    @property
    def mine(self) -> Standing | None:
        has_played = self.entrant and self.entrant.rounds_played
        return self.standing_of.get(self.viewer_id or 0) if has_played else None

    @cached_property
    def have_played(self) -> int:
        return sum(row.points > 0 for row in self.standings)

    @cached_property
    def rows(self) -> list[tuple[Standing, list[tuple[Deal, Played | None]]]]:
        """The head of the standings, and the viewer."""
        rows = self.listed + [r for r in self.standings[LISTED:] if r.player_id == self.viewer_id]
        runs = standings.rounds_of(self.tournament, rows)
        return [(row, list(zip(self.deals, runs[row.entrant_id], strict=False))) for row in rows]

    @property
    def seen(self) -> list[Deal]:
        return [deal for deal in self.deals if deal.is_seen]

    @cached_property
    def shown(self) -> Deal | None:
        """The deal whose runs are side by side: the one asked for, or the last that is seen."""
        asked = [deal for deal in self.seen if str(deal.played.number) == self._asked]
        return next(reversed(asked or self.seen), None)

    @cached_property
    def grids(self) -> list[Grid]:
        """The viewer's run, those being played, and then the best."""
        if self.shown is None:
            return []
        runs = Run.objects.filter(duel__round=self.shown.played.round_id, player__in=self._field)
        first = Case(
            When(player=self.viewer_id or 0, then=0), When(ended_at=None, then=1), default=2
        )
        begun = runs.exclude(state=RunState.WAITING).order_by(first, "-score", "pk")
        return [
            Grid(
                self.standing_of[duel.seats[0].player_id],
                duel.id,
                duel_as_seen(duel, self.viewer_id)["runs"][0],
                duel.id == self.shown.duel,
            )
            for duel in snapshot.load_many(begun.values_list("duel", flat=True)[: MOST_GRIDS + 1])
        ]

    @cached_property
    def playing(self) -> dict[int, int]:
        """By player, how many cards they have placed in the run that they are playing."""
        deals = [deal.played.round_id for deal in self.deals]
        runs = Run.objects.filter(
            duel__round__in=deals, duel__state=DuelState.PLAYING, state=RunState.PLAYING
        )
        return dict(runs.order_by("pk").values_list("player", "placed"))

    @cached_property
    def following(self) -> Tournament | None:
        return challenges.following(self.tournament) if self.tournament.challenge else None

    @cached_property
    def deals_on_offer(self) -> range:
        may_choose = self.tournament.challenge and self.is_organiser
        return challenges.deals_on_offer(self.tournament) if may_choose else range(0)

    @property
    def stage(self) -> str:
        """When this changes, an open page has other buttons to show."""
        tournament, status = self.tournament, self.entrant and self.entrant.status
        mine = "".join(deal.state[0] for deal in self.deals)
        return f"{tournament.state}.{tournament.is_closed}.{status}.{mine}"

    @property
    def news(self) -> str:
        """When this changes, it has other standings or grids. It says nothing that is sealed."""
        return f"{self.tournament.version}.{len(self.playing)}.{sum(self.playing.values())}"

    @property
    def _field(self) -> list[int]:
        return list(self.standing_of)
