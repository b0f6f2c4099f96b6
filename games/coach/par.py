"""How the five levels play a deal. It is worked out once, for all who are dealt those cards."""

from collections.abc import Sequence

from games import rules, runtime
from games.coach import shapes
from games.core import rates
from games.core.storage import writing
from games.duels import snapshot
from games.duels.snapshot import Snapshot
from games.house.levels import LEVELS
from games.models import Duel, Job, Par
from games.thinker import HOUSE, require_room, thinker

COST = 2


def stored(seed: str) -> Par | None:
    return Par.objects.filter(commitment=rules.commitment(seed)).first()


def ladder(scores: Sequence[int]) -> list[shapes.LevelScore]:
    return [{"level": level, "score": score} for level, score in zip(LEVELS, scores, strict=True)]


def ask_for(duel: Snapshot, asker: str) -> Par | None:
    """The par of the duel's deal, or None while it is being computed."""
    key = key_of(duel)
    # The job is read first, since it is deleted after its result is stored.
    queued = write_par.is_queued(key)
    if (kept := stored(duel.seed)) is None and not queued:
        rates.spend("reviews", asker)
        require_room()
        runtime.enqueue(write_par, key, asker=asker, cost=COST)
    return kept


def key_of(duel: Snapshot) -> str:
    """A round's entries share a deal, so they share one job, under the id of one of them."""
    entries = Duel.objects.filter(round=duel.round).order_by("opened_at", "pk")
    return entries.values_list("pk", flat=True)[0] if duel.round else duel.id


@runtime.task("par", HOUSE)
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
