"""A player's own costly moves, from the debriefs and reviews that are stored.

Only revealed deals are read, so nothing here is of use in a live duel or an open round.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.coach import commentary
from games.core import rates
from games.core.refusals import Refusal
from games.core.storage import writing
from games.duels import snapshot
from games.duels.revealed import is_revealed
from games.models import Debrief, Player, Review, Run
from lobby.puzzles.models import Retry
from lobby.puzzles.questions import Question

LATEST_RUNS = 20
FROM_ONE_RUN = 3
# A mistake lost COSTLY points or more, and any cell within NEAR of the best puts it right.
COSTLY = 40
NEAR = 20


@dataclass(frozen=True)
class Mistake:
    run: Run
    # One move of `games.house.review.review_run`.
    move: dict[str, Any]

    @property
    def n(self) -> int:
        return int(self.move["n"])

    @property
    def lesson(self) -> str | None:
        [move] = commentary.explained(snapshot.replay(self.run, self.run.duel.seed), [self.move])
        return move["why"]["lesson"] if move["why"] else None

    def question(self) -> Question:
        run = snapshot.replay(self.run, self.run.duel.seed).until(self.n)
        losses = self.move["losses"]
        best = sorted((cell for cell in losses if losses[cell] < NEAR), key=losses.__getitem__)
        return Question(run, best, {cell: round(loss) for cell, loss in losses.items()})


def waiting(player: Player, theme: str | None = None) -> list[Mistake]:
    """Those not put right yet: first the untried, newest run first, then the longest left alone."""
    runs = list(_judged_runs(player).order_by("-ended_at")[:LATEST_RUNS])
    tries = {(row.run_id, row.n): row for row in Retry.objects.filter(run__in=runs)}
    found: dict[tuple[int, int], Mistake] = {}
    for of_a_run in _mistakes(runs):
        on_theme = (each for each in of_a_run if theme is None or each.lesson == theme)
        found |= {(each.run.pk, each.n): each for each in islice(on_theme, FROM_ONE_RUN)}
    failed = [key for key, row in tries.items() if key in found and not row.right]
    failed.sort(key=lambda key: tries[key].made_at)
    return [found[key] for key in [*(key for key in found if key not in tries), *failed]]


def find(player: Player | None, duel_id: str, n: int) -> Mistake:
    runs = list(_judged_runs(player).filter(duel=duel_id)) if player else []
    for mistake in chain.from_iterable(_mistakes(runs)):
        if mistake.n == n:
            return mistake
    raise Refusal("not_found")


def record(mistake: Mistake, *, right: bool) -> None:
    rates.spend("puzzles", mistake.run.player_id)
    fields = {"right": right, "made_at": timezone.now()}
    with writing():
        Retry.objects.update_or_create(run=mistake.run, n=mistake.n, defaults=fields)


def _judged_runs(player: Player) -> QuerySet[Run]:
    debriefed = Exists(Debrief.objects.filter(run=OuterRef("pk")))
    reviewed = Exists(Review.objects.filter(duel=OuterRef("duel")))
    runs = Run.objects.filter(debriefed | reviewed, player=player, placed__gt=0)
    return runs.select_related("duel__round")


def _mistakes(runs: list[Run]) -> Iterator[list[Mistake]]:
    """For each run, the costliest first."""
    runs = [run for run in runs if is_revealed(run.duel)]
    debriefs = dict(Debrief.objects.filter(run__in=runs).values_list("run", "moves"))
    others = [run.duel_id for run in runs if run.pk not in debriefs]
    reviews = dict(Review.objects.filter(duel__in=others).values_list("duel", "moves"))
    for run in runs:
        moves = debriefs[run.pk] if run.pk in debriefs else reviews[run.duel_id][run.seat]
        costly = [move for move in moves if move["loss"] >= COSTLY]
        yield [Mistake(run, move) for move in sorted(costly, key=lambda move: -move["loss"])]
