"""What everyone may see of a round played together: each run as far as the frontier.

The frontier is the fewest cards placed by any run still being played or, in a called round, the
number of calls that have ended. So it tells no player of a move that they have yet to make.
"""

from typing import NamedTuple

from games import rules
from games.duels.calls import Call, call_of
from games.models import Round, Run, RunState
from games.models.duels import has_played, is_away
from games.rounds.replays import replays_of, split

_READ = ("player", "duel", "state", "placed", "score", "cells", "missed", "back_at")


class Shown(NamedTuple):
    player_id: int
    duel: str
    playing: bool
    # The only facts here that go past the frontier.
    placed: int
    away: bool
    # Every card up to the frontier was missed.
    absent: bool
    score: int
    cards: tuple[str, ...]
    cells: str
    # In a called round, its move on the last card whose call has ended.
    last: rules.Placement | None

    def replay(self) -> rules.Run:
        """It holds the cards that it has placed and no other, so none is face up."""
        return rules.Run(self.cards).play(split(self.cells))


class Broadcast(NamedTuple):
    frontier: int
    # Best first, by their scores at the frontier.
    runs: list[Shown]
    # While a called round is being played: its open call, and that call's card.
    call: Call | None = None
    card: str | None = None

    @property
    def slowest(self) -> list[Shown]:
        """Those who hold the frontier where it is."""
        present = (shown for shown in self.runs if shown.playing and not shown.away)
        return [shown for shown in present if shown.placed == self.frontier]


def of(round_: Round) -> Broadcast:
    assert round_.together, "other rounds can still be entered, so they have no frontier"
    # Afresh, and before the runs, so that each of them has reached the frontier.
    call = call_of(Round.objects.get(pk=round_.id)) if round_.is_called else None
    # One statement, so that the frontier and the moves are of the same instant.
    stored = list(Run.objects.filter(duel__round=round_).order_by("player").values_list(*_READ))
    in_play = [row[3] for row in stored if row[2] != RunState.DONE]
    if call is None:
        frontier = min(in_play, default=rules.PILE_SIZE if stored else 0)
    else:
        frontier = call.ended if in_play else max((row[3] for row in stored), default=0)
    replays, shown = replays_of(round_.seed), []
    for player, duel, state, placed, score, all_cells, missed, back_at in stored:
        count, playing = min(placed, frontier), state != RunState.DONE
        cards, cells = replays.cards[:count], all_cells[: 2 * count]
        last = None
        if placed > frontier or (call and placed == frontier):
            run = replays.resumed(duel, cells)
            score, last = run.score, run.placements[-1] if call and count else None
        away = playing and is_away(placed, missed, back_at)
        absent = not has_played(count, missed) if count else not placed
        shown.append(Shown(player, duel, playing, placed, away, absent, score, cards, cells, last))
    shown.sort(key=lambda one: (one.absent, -one.score))
    if call and call.is_open and in_play:
        return Broadcast(frontier, shown, call, replays.cards[call.n])
    return Broadcast(frontier, shown)
