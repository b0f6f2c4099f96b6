"""The house's queue. Its jobs are rows, so they survive a restart."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from games import news, rates
from games.models import HouseJob, Review
from games.refusals import Refusal
from games.snapshot import Snapshot
from games.storage import turn_to_write, writing
from games.visibility import Json

MAX_QUEUED = 200
# Short, and renewed while the house thinks, so that a dead process's job is soon taken up.
CLAIM = timedelta(seconds=6)


def require_room() -> None:
    """Refuse new work while the queue is full. A duel already open always gets its run."""
    if HouseJob.objects.count() >= MAX_QUEUED:
        raise Refusal("unavailable", _("The house is busy. Try again in a minute."), retry_after=60)


def review(duel: Snapshot, asker: str) -> Json | None:
    """The duel's review, or None while it is being computed. Asking is what queues it."""
    if not duel.is_over:
        raise Refusal("sealed")
    # The job is read first: it is deleted in the transaction that stores the review.
    queued = HouseJob.objects.filter(duel_id=duel.id, task=HouseJob.Task.REVIEW).exists()
    if kept := Review.objects.filter(duel_id=duel.id).first():
        runs = [
            {
                "seat": seat.number,
                "player": seat.name,
                "loss": round(sum(move["loss"] for move in moves), 1),
                "moves": moves,
            }
            for seat, moves in zip(duel.seats, kept.moves, strict=True)
        ]
        return {"runs": runs, "house_score": kept.house_score}
    if not queued:
        rates.spend("reviews", asker)
        require_room()
        with writing():
            HouseJob.objects.get_or_create(duel_id=duel.id, task=HouseJob.Task.REVIEW)
            news.house_has_work()
    return None


def claim() -> HouseJob | None:
    now = timezone.now()
    free = HouseJob.objects.filter(Q(claimed_until=None) | Q(claimed_until__lt=now))
    for job in free.order_by("task", "pk")[:5]:
        with turn_to_write():
            if free.filter(pk=job.pk).update(claimed_until=now + CLAIM):
                return job
    return None


def renew(job: HouseJob) -> None:
    with turn_to_write():
        HouseJob.objects.filter(pk=job.pk).update(claimed_until=timezone.now() + CLAIM)


def store_review(job: HouseJob, moves: list[list[Json]], house_score: int) -> None:
    defaults = {"moves": moves, "house_score": house_score}
    Review.objects.get_or_create(duel_id=job.duel_id, defaults=defaults)
