"""A round's broadcast, with the names that its players go by in the tournament."""

from typing import NamedTuple

from games.core.objects import Json
from games.models import Round
from games.rounds.broadcast import Broadcast, Shown
from lobby.tournaments import shapes
from lobby.tournaments.models import Entrant, TournamentRound, name_in_tournament
from lobby.tournaments.paces import pace_of
from lobby.tournaments.standings import NOT_OUT

LEADERS, SLOWEST_NAMED = 20, 3
# What our own pages have room for.
GRIDS, PROGRESS_BARS = 4, 40
# A card that earns this much is announced to the room: four of a kind, or a good double.
BIG_SCORE = 100


class Who(NamedTuple):
    player: str
    kind: str
    name: str


def names_in(tournament_id: str) -> dict[int, Who]:
    entrants = Entrant.objects.filter(NOT_OUT, tournament=tournament_id)
    found = entrants.values_list("player", "player__name", "player__kind", "alias")
    return {
        pk: Who(player, kind, name_in_tournament(player, kind, alias))
        for pk, player, kind, alias in found
    }


def of(played: TournamentRound, names: dict[int, Who]) -> "NamedBroadcast | None":
    whole = pace_of(played.tournament).broadcast(played)
    return NamedBroadcast(played.round, whole, names) if whole else None


class NamedBroadcast:
    def __init__(self, round_: Round, whole: Broadcast, names: dict[int, Who]) -> None:
        self._round_id, self._names, self.frontier = round_.id, names, whole.frontier
        self._is_called = round_.is_called
        self._call, self._card = whole.call, whole.card
        self.runs = [shown for shown in whole.runs if shown.player_id in names]
        self.playing = {shown.player_id for shown in self.runs if shown.playing}
        self._slowest = [names[one.player_id] for one in whole.slowest if one.player_id in names]

    def for_api(self) -> shapes.Live:
        return {
            "round": self._round_id,
            "frontier": self.frontier,
            "card": self._card,
            "players": len(self.runs),
            "playing": len(self.playing),
            "slowest": [who.player for who in self._slowest[:SLOWEST_NAMED]],
            "runs": [self._run(shown) for shown in self.runs[:LEADERS]],
        }

    def for_pages(self) -> Json:
        """The leaders come with their moves, so that a page can show them card by card."""
        leaders = self.runs[:GRIDS]
        return {
            "round": self._round_id,
            "frontier": self.frontier,
            "players": len(self.runs),
            "playing": len(self.playing),
            "slowest": [who.name for who in self._slowest[:SLOWEST_NAMED]],
            "slowestCount": len(self._slowest),
            "called": self._is_called,
            "call": self._open_call(),
            "big": self._big_scores(),
            "cards": max((shown.cards for shown in leaders), key=len, default=()),
            "leaders": [self._progress(shown) | _moves(shown) for shown in leaders],
            "field": [self._progress(shown) for shown in self.runs[:PROGRESS_BARS]],
        }

    def _open_call(self) -> Json | None:
        if (call := self._call) is None:
            return None
        ends_at = call.ends_at and round(call.ends_at * 1000)
        return {"card": self._card, "n": call.n, "seconds": call.seconds, "endsAt": ends_at}

    def _big_scores(self) -> Json | None:
        """The best that the last called card earned, anywhere in the field, and who made it."""
        if self._call is None:
            return None
        moves = [(one, one.last) for one in self.runs if one.last and not one.absent]
        best = max((move for __, move in moves), key=lambda move: move.points, default=None)
        if best is None or best.points < BIG_SCORE:
            return None
        names = [self._names[one.player_id].name for one, m in moves if m.points == best.points]
        return {
            "points": best.points,
            "multiplier": best.multiplier,
            "figures": [line.figure for line in best.lines if line.figure.points],
            "names": names[:SLOWEST_NAMED],
            "count": len(names),
        }

    def _run(self, shown: Shown) -> shapes.LiveRun:
        who = self._names[shown.player_id]
        return {
            "player": who.player,
            "name": who.name,
            "kind": who.kind,
            "placed": shown.placed,
            "playing": shown.playing,
            "score": shown.score,
            "board": shown.replay().board,
        }

    def _progress(self, shown: Shown) -> Json:
        who = self._names[shown.player_id]
        return {
            "duel": shown.duel,
            "away": shown.away,
            "absent": shown.absent,
            "name": who.name,
            "kind": who.kind,
            "placed": shown.placed,
            "playing": shown.playing,
            "score": shown.score,
        }


def _moves(shown: Shown) -> Json:
    """Each is a cell, then its points and the cells that it cleared if it completed a line."""
    return {
        "moves": [
            [move.cell, move.points, sorted({cell for line in move.lines for cell in line.cells})]
            if move.lines
            else [move.cell]
            for move in shown.replay().placements
        ]
    }
