"""The debrief of a run in practice. It keeps no rows, so the request waits for the house."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, NamedTuple

from django.core.cache import cache
from django.utils.translation import gettext as _

from games import rules
from games.coach import commentary, par, shapes
from games.coach.deals import Deal
from games.core import rates
from games.house.levels import LEVELS
from games.models import Run, RunState
from games.thinker import adviser

# Long enough for a reload, a change of language or another try at the deal.
KEPT_SECONDS = 15 * 60
# So that other people's hints get a turn.
MOVES_A_TURN = 10


class Debrief(NamedTuple):
    par: list[shapes.LevelScore]
    moves: list[shapes.ReviewedMove]


class Earlier(NamedTuple):
    """The same player's score on the same deal, another time."""

    label: str
    score: int
    difference: int


def debrief(deal: Deal, run: rules.Run, asker: str) -> Debrief:
    cells = [move.cell for move in run.placements]

    def judge() -> Any:
        rates.spend("debriefs", asker)
        return [
            move
            for first in range(0, len(cells), MOVES_A_TURN)
            for move in adviser.ask(
                "review:review_run", run.cards, cells[: first + MOVES_A_TURN], first
            )
        ]

    def play() -> list[int]:
        if deal.seed and (kept := par.stored(deal.seed)):
            return list(kept.scores)
        # A level at a time, so that other people's hints get a turn.
        played = (adviser.ask("player:play", level, run.cards) for level in LEVELS)
        return [rules.score(run.cards, each) for each in played]

    judged = _kept("judged", [*run.cards, *cells], judge)
    scores = _kept("par", list(run.cards), play)
    return Debrief(par.ladder(scores), commentary.explained(run, judged))


def _kept(name: str, words: list[str], compute: Callable[[], Any]) -> Any:
    key = f"practice:{name}:{sha256(''.join(words).encode()).hexdigest()}"
    return cache.get_or_set(key, compute, KEPT_SECONDS)


def earlier(deal: Deal, score: int, player_id: int | None, last_try: int | None) -> list[Earlier]:
    """The player's run on this deal at a table, and their last try in practice, if any."""
    scores = []
    if player_id is not None:
        seed = deal.duel.seed if deal.duel else deal.seed
        mine = Run.objects.filter(player=player_id, duel__seed=seed, state=RunState.DONE)
        if run := mine.exclude(placed=0).first():
            scores.append((_("At the table"), run.score))
    if last_try is not None:
        scores.append((_("Your last try"), last_try))
    return [Earlier(label, before, score - before) for label, before in scores]
