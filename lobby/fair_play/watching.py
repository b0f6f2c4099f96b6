"""The jobs that weigh players, as their runs are judged and their rounds revealed."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from games import players, runtime
from games.core.storage import writing
from games.duels import totals
from games.models import Duel, Job, Kind, Player, Round, Run
from games.models.duels import UNJUDGED
from lobby.fair_play import cases, copying, evidence

FAIR_PLAY = runtime.Queue("fair_play")
# A large field is weighed a few players at a time, with a rest that leaves room for moves.
BATCH = 20
REST = timedelta(seconds=1)


def on_judged(runs: list[int], **__: Any) -> None:
    """A run that is still sealed is weighed when its round is revealed, or the other run judged."""
    against_people = Run.objects.filter(evidence.REVEALED, pk__in=runs, duel__house=None)
    for run_id, duel_id in against_people.values_list("pk", "duel"):
        runtime.enqueue(weigh_duel, str(run_id), {"duel": duel_id})


def on_forfeited(duel: Duel, **__: Any) -> None:
    """The winner's run may have been judged while it was sealed, and the other never is."""
    runtime.enqueue(weigh_duel, duel.id, {"duel": duel.id})


def on_revealed(round: Round, **__: Any) -> None:
    if not round.void:
        runtime.enqueue(weigh_round, f"{round.id} 0")


@runtime.task("weigh_duel", FAIR_PLAY)
def weigh_duel(job: Job) -> None:
    if Run.objects.filter(UNJUDGED, duel=job.details["duel"]).exists():
        return  # The other run's job will do for both.
    for player in Player.objects.filter(runs__duel=job.details["duel"], is_active=True):
        cases.weigh(player)


@runtime.task("weigh_round", FAIR_PLAY)
def weigh_round(job: Job) -> None:
    round_id, after = job.key.split()
    runs = Run.objects.filter(duel__round=round_id, placed__gt=0)
    if after == "0":
        _look_for_copies(round_id)
    batch = list(runs.filter(pk__gt=after).select_related("player").order_by("pk")[:BATCH])
    if Round.objects.get(pk=round_id).is_called:
        with writing():
            players.lock_all([run.player_id for run in batch])
            for run in batch:
                totals.add_called(runs.filter(pk=run.pk), run.player_id)
    for run in batch:
        if run.player.is_active:
            cases.weigh(run.player)
    if len(batch) == BATCH:
        runtime.enqueue(weigh_round, f"{round_id} {batch[-1].pk}", at=timezone.now() + REST)


def _look_for_copies(round_id: str) -> None:
    runs = Run.objects.filter(duel__round=round_id, missed=0, score__gte=copying.LEAST_SCORE)
    in_order = runs.only("duel", "cells", "times").order_by("ended_at", "pk")
    played = ((run.duel_id, tuple(cell for cell, __ in run.moves)) for run in in_order)
    people = Player.objects.filter(is_active=True).exclude(kind=Kind.BOT)
    for copy in copying.copies(played):
        for player in people.filter(runs__duel=copy[0]):
            cases.weigh(player, copy)
