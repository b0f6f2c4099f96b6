"""How the five levels play a deal. It is worked out once, for all who are dealt those cards."""

from collections.abc import Sequence

from games import rules
from games.coach import shapes
from games.core import rates
from games.core.storage import writing
from games.duels import snapshot
from games.duels.snapshot import Snapshot
from games.house.levels import LEVELS
from games.jobs import queue
from games.jobs.thinker import HOUSE, require_room, thinker
from games.models import Job, Par

COST = 2


def stored(seed: str) -> Par | None:
    return Par.objects.filter(commitment=rules.commitment(seed)).first()


def ladder(scores: Sequence[int]) -> list[shapes.LevelScore]:
    return [{"level": level, "score": score} for level, score in zip(LEVELS, scores, strict=True)]


def ask_for(duel: Snapshot, asker: str) -> Par | None:
    """The par of the duel's deal, or None while it is being computed."""
    # The job is read first, since it is deleted after its result is stored.
    queued = queue.is_queued(write_par, duel.id)
    if (kept := stored(duel.seed)) is None and not queued:
        rates.spend("reviews", asker)
        require_room()
        queue.add(write_par, duel.id, asker=asker, cost=COST)
    return kept


@queue.task("par", HOUSE)
def write_par(job: Job) -> None:
    work_out(snapshot.load(job.key))


def work_out(duel: Snapshot) -> Par:
    """Slow: for a job to call."""
    if kept := stored(duel.seed):
        return kept
    cards = duel.seats[0].run.cards
    cells = [thinker.ask("player:play", level, cards) for level in LEVELS]
    fields = {"cells": cells, "scores": [rules.score(cards, played) for played in cells]}
    with writing():
        return Par.objects.get_or_create(commitment=rules.commitment(duel.seed), defaults=fields)[0]
