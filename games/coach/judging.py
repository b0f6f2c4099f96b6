"""Judging every ended run once: first those that someone is looking at, then the newest."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.dispatch import Signal
from django.utils import timezone

from games import runtime
from games.coach import commentary
from games.core.storage import writing
from games.duels import snapshot
from games.duels.snapshot import Seat, Snapshot
from games.house.fair_play import real_choices
from games.models import Debrief, Job, Run
from games.models.duels import UNJUDGED
from games.thinker import JUDGING, judges

COST = 1
# So dear that every job that someone waits for goes first.
BACKGROUND_COST = 10_000
LOOK_SECONDS = 2
_WHILE_BEHIND = timedelta(seconds=0.25)

# Sent with `runs`, the ids of those that have just got their luck, in the same transaction.
runs_judged = Signal()


def stored(seats: Iterable[Seat]) -> dict[int, Debrief]:
    """By seat, for those that are judged. A run with no card placed needs no judging."""
    seats = list(seats)
    kept = Debrief.objects.filter(card_luck__isnull=False).in_bulk(s.run_id for s in seats)
    kept |= {s.run_id: Debrief(moves=[], card_luck=[]) for s in seats if not s.run.placed}
    return {seat.number: kept[seat.run_id] for seat in seats if seat.run_id in kept}


def key_of(duel: Snapshot, seat: Seat) -> str:
    return f"{duel.id} {seat.number}"


def judge(duel: Snapshot, seat: Seat) -> Debrief:
    """Slow: for a job to call, on an ended run."""
    if kept := stored([seat]).get(seat.number):
        return kept
    run = seat.run
    # In a called round the card after the last one placed may not have been called yet.
    turned = run.placed if duel.call else None
    judged = judges.ask("review:judge_run", run.cards, [m.cell for m in run.placements], turned)
    judged["moves"] = [move for move in judged["moves"] if not run.placements[move["n"]].missed]
    moves = commentary.explained(run, judged["moves"])
    fields = {
        "card_luck": judged["luck"],
        "bets": judged["bets"],
        "choices": real_choices(judged["moves"]),
        "faults": [(move["why"]["kind"], move["loss"]) for move in moves if move["why"]],
    }
    with writing():
        # A debrief that is older than luck keeps the moves that its player has read.
        debrief, __ = Debrief.objects.update_or_create(
            run_id=seat.run_id, defaults=fields, create_defaults=fields | {"moves": judged["moves"]}
        )
        Run.objects.filter(pk=seat.run_id).update(luck=debrief.luck)
        runs_judged.send(Run, runs=[seat.run_id])
    return debrief


def _judge_job(job: Job) -> None:
    duel_id, number = job.key.split()
    for duel in snapshot.load_many([duel_id]):
        judge(duel, duel.seats[int(number)])


write_debrief = runtime.task("debrief", JUDGING)(_judge_job)
# Never dropped, or `catch_up` would queue a run that fails again and again.
write_luck = runtime.task("luck", JUDGING, attempts=None)(_judge_job)


def catch_up() -> datetime | None:
    """Queue the newest run that has no luck, if the judges are idle. It takes one core at most."""
    waiting = Run.objects.filter(UNJUDGED).order_by("-ended_at")
    if not (newest := list(waiting.only("duel_id", "seat", "placed")[:50])):
        return None
    if empty := [run.pk for run in newest if not run.placed]:
        with writing():
            Run.objects.filter(pk__in=empty).update(luck=0)
            runs_judged.send(Run, runs=empty)
    if waiting_jobs := JUDGING.jobs().filter(failures=0).count():
        return timezone.now() + waiting_jobs * _WHILE_BEHIND
    failing = set(JUDGING.jobs().values_list("key", flat=True))
    for run in newest:
        if run.placed and (key := f"{run.duel_id} {run.seat}") not in failing:
            runtime.enqueue(write_luck, key, cost=BACKGROUND_COST)
            return timezone.now() + _WHILE_BEHIND
    return None
