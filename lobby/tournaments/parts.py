"""The pieces of a tournament's pages that its socket renews. Each is rendered once for all who
would read the same."""

import re
from datetime import datetime
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.core.objects import Json
from games.models import Player
from lobby.tournaments import entering, organising
from lobby.tournaments.models import RoundState, State, Status, Tournament, TournamentRound
from lobby.tournaments.reading import Reading
from lobby.tournaments.standings import Standing

# How many of the field a page lists, and how many the big screen shows at once and in all.
LISTED, SCREENFUL, ON_SCREEN = 20, 16, 64
PODIUM, ON_A_STEP, SHORT_NAME = 3, 3, 8

_INDENTATION = re.compile(r"\n\s+")


class Viewer(NamedTuple):
    player_id: int | None = None
    is_organiser: bool = False
    is_outsider: bool = False

    @classmethod
    def of(cls, tournament: Tournament, player: Player | None) -> "Viewer":
        return cls(
            player.pk if player else None,
            organising.is_organiser(tournament, player),
            entering.is_outsider(tournament, player),
        )


class Step(NamedTuple):
    rank: int
    points: float
    named: list[Standing]
    unnamed: int

    @property
    def is_crowded(self) -> bool:
        """Whether its names need small letters to fit."""
        return len(self.named) > 1 or len(self.named[0].name) > SHORT_NAME


class Scene(Reading):
    """What a tournament looks like just now."""

    def __init__(self, tournament: Tournament) -> None:
        super().__init__(tournament)
        self._rendered: dict[tuple[Any, ...], str] = {}

    @cached_property
    def phase(self) -> str:
        if self.tournament.is_finished:
            return self.tournament.state
        if self.in_play:
            return "playing"
        return "pause" if self.played else "before"

    @property
    def current(self) -> TournamentRound | None:
        return self.in_play or self.upcoming

    @cached_property
    def played(self) -> list[TournamentRound]:
        return [one for one in self.rounds if one.state in (RoundState.OVER, RoundState.VOID)]

    @cached_property
    def has_results(self) -> bool:
        return self.tournament.scored_rounds.exists()

    @property
    def is_calling(self) -> bool:
        """Whether a called round is being played. Holding the tournament then pauses it."""
        return self.in_play is not None and self.in_play.round.is_called

    @property
    def is_replay(self) -> bool:
        return bool(self.played) and self.played[-1].state == RoundState.VOID

    @property
    def is_too_late(self) -> bool:
        """Whether someone who entered now would have nothing left to play."""
        in_play = self.in_play
        return self.tournament.is_finished or bool(in_play and self.pace.is_too_late(in_play))

    @property
    def counts_down_to(self) -> datetime | None:
        if self.in_play:
            return self.pace.ends_at(self.in_play)
        return self.upcoming.starts_at if self.upcoming else None

    @property
    def lacks_players(self) -> bool:
        return self.phase == "before" and self.players < self.pace.fewest_players

    @property
    def podium(self) -> list[Step]:
        if self.tournament.state != State.OVER:
            return []
        best = [row for row in self.standings if row.rank and row.rank <= PODIUM and row.points]
        steps = [list(rows) for __, rows in groupby(best, lambda row: row.rank)]
        return [
            Step(rows[0].rank or 0, rows[0].points, rows[:ON_A_STEP], len(rows[ON_A_STEP:]))
            for rows in steps
        ]

    @property
    def listed(self) -> list[Standing]:
        return self.standings[:LISTED]

    @property
    def newest(self) -> list[Standing]:
        """Whoever has just entered looks for their own name."""
        return self.standings[::-1][:ON_SCREEN]

    @property
    def unnamed(self) -> int:
        return len(self.standings[ON_SCREEN:])

    @property
    def screenfuls(self) -> list[list[Standing]]:
        shown = self.standings[:ON_SCREEN]
        return [shown[first : first + SCREENFUL] for first in range(0, len(shown), SCREENFUL)]

    @cached_property
    def ranked(self) -> int:
        return sum(row.rank is not None for row in self.standings)

    def facts(self, viewer: Viewer) -> Json:
        """What a page's script has to know."""
        status = self._status(viewer)
        closed = self.is_too_late or viewer.is_outsider
        return {
            "version": self.tournament.version,
            "phase": self.phase,
            "round": self.in_play.round_id if self.in_play else None,
            "entered": status == Status.ENTERED and not self.tournament.is_finished,
            "mayEnter": not closed and status not in (Status.ENTERED, Status.REMOVED),
            "entrant": mine.entrant_id if (mine := self._standing(viewer)) else None,
        }

    def for_page(self, viewer: Viewer) -> dict[str, str]:
        mine, status = self._standing(viewer), self._status(viewer)
        me = {
            "status": status,
            "dealt": viewer.player_id in self.entry_of,
            "was_absent": self.phase == "pause" and viewer.player_id in self.absent,
            "outsider": viewer.is_outsider,
        }
        return {
            "status": self._render("status"),
            "round": self._render("round"),
            "length": self._render("length"),
            "me": self._render("me", **me),
            "place": self._render_place(mine),
            "controls": self._render("controls") if viewer.is_organiser else "",
            "pause": self._render("pause") if viewer.is_organiser else "",
            "standings": self._render("standings"),
            "rounds": self._render("rounds", debriefs=mine is not None),
            "leave": self._render("leave") if status == Status.ENTERED else "",
        }

    def for_screen(self) -> dict[str, str]:
        return {name: self._render(name) for name in ("status", "screen")}

    def for_summons(self, viewer: Viewer, *, running: bool) -> dict[str, str]:
        """`running` is whether the viewer's run in the round being played has yet to end."""
        coming = self.tournament.announced and not self.in_play and self.counts_down_to
        summoned = running or (coming and self._status(viewer) == Status.ENTERED)
        return {"summons": self._render("summons") if summoned else ""}

    def _status(self, viewer: Viewer) -> str | None:
        return None if viewer.player_id is None else self.status_of.get(viewer.player_id)

    def _standing(self, viewer: Viewer) -> Standing | None:
        return None if viewer.player_id is None else self.standing_of.get(viewer.player_id)

    def _render_place(self, mine: Standing | None) -> str:
        if mine is None or not self.has_results or self.phase == State.CANCELLED:
            return ""
        facts = {name: getattr(mine, name) for name in ("rank", "rise", "points", "last", "total")}
        return self._render("place", **facts)

    def _render(self, name: str, **own: Any) -> str:
        key = (name, get_language(), *own.values())
        if key not in self._rendered:
            context = {"scene": self, "tournament": self.tournament, **own}
            folders = f"paces/{self.tournament.pace}", "parts"
            html = render_to_string([f"tournaments/{one}/{name}.html" for one in folders], context)
            # Indentation would be half of what a whole field is sent.
            self._rendered[key] = SafeString(_INDENTATION.sub("\n", html))
        return self._rendered[key]
