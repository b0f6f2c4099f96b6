"""Jobs are rows, so they survive a restart and any process can do them."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import F, Max, QuerySet
from django.utils import timezone

from games.core.objects import Json
from games.core.storage import OUTAGE, turn_to_write, writing
from games.models import Job
from games.runtime.topics import Topic

logger = logging.getLogger(__name__)

# Short, and renewed while the job is being done, so that a dead process's job is soon taken up.
CLAIM = timedelta(seconds=6)
# A second of work moves a job this many seconds back in the line.
STRETCH = 100
LONGEST_DELAY = timedelta(minutes=10)

# The name of a queue that has a new job. Other processes find it when they next look.
ADDED = Topic[str]("jobs", elsewhere=False)


@dataclass(frozen=True)
class Queue:
    """Each process does up to `threads` of its jobs at once."""

    name: str
    threads: int = 1

    def jobs(self) -> QuerySet[Job]:
        return Job.objects.filter(task__in=[t.name for t in tasks.values() if t.queue == self])


@dataclass(frozen=True)
class Task:
    """A kind of job. `do` may be called again after a crash, so it must be safe to repeat."""

    name: str
    queue: Queue
    do: Callable[[Job], None]
    # How many failures a job may have before it is dropped. None: it is never dropped.
    attempts: int | None

    @staticmethod
    def named(name: str) -> "Task":
        return tasks[name]

    def is_queued(self, key: str) -> bool:
        return Job.objects.filter(task=self.name, key=key).exists()


class TryLater(Exception):
    """Raised by a task for a failure that it expects, and so does not log."""

    def __init__(self, delay: timedelta | None = None) -> None:
        self.delay = delay


tasks: dict[str, Task] = {}


def task(
    name: str, queue: Queue, *, attempts: int | None = 5
) -> Callable[[Callable[[Job], None]], Task]:
    """Declare a task. Its module must be imported by the time that the server starts."""

    def declare(do: Callable[[Job], None]) -> Task:
        tasks[name] = Task(name, queue, do, attempts)
        return tasks[name]

    return declare


def enqueue(
    task: Task,
    key: str,
    details: Json | None = None,
    *,
    asker: str = "",
    cost: float = 0,
    at: datetime | None = None,
) -> None:
    """Queue a job, unless it is queued already. `cost` is about how many seconds it takes.

    A job lines up behind its asker's others, and further back the more it costs. So quick work
    passes slow work, nobody holds up the rest by asking for much, and no job waits for ever.
    """
    start = at or timezone.now()
    with writing():
        theirs = task.queue.jobs().filter(asker=asker)
        last = theirs.aggregate(turn=Max("turn"))["turn"] if asker else None
        turn = max(start, last or start) + timedelta(seconds=STRETCH * cost)
        fields = {"details": details or {}, "asker": asker, "turn": turn, "free_at": start}
        if Job.objects.get_or_create(task=task.name, key=key, defaults=fields)[1]:
            ADDED.announce(task.queue.name)


def claim(queue: Queue) -> Job | None:
    now = timezone.now()
    for job in queue.jobs().filter(free_at__lte=now).order_by("turn")[:5]:
        with turn_to_write():
            if Job.objects.filter(pk=job.pk, free_at__lte=now).update(free_at=now + CLAIM):
                return job
    return None


def renew(job: Job) -> None:
    # A job that has just failed keeps the delay that it was given.
    with turn_to_write():
        claimed = Job.objects.filter(pk=job.pk, failures=job.failures)
        claimed.update(free_at=timezone.now() + CLAIM)


def do(job: Job) -> None:
    """Do a claimed job. One that fails is put off, so that it stops none of the others."""
    try:
        tasks[job.task].do(job)
    except OUTAGE:
        raise
    except TryLater as later:
        _put_off(job, later.delay)
    except Exception:
        logger.exception("The job %s failed", job.task)
        _put_off(job, None)
    else:
        with turn_to_write():
            Job.objects.filter(pk=job.pk).delete()


def _put_off(job: Job, delay: timedelta | None) -> None:
    attempts, row = tasks[job.task].attempts, Job.objects.filter(pk=job.pk)
    delay = delay or min(LONGEST_DELAY, timedelta(seconds=2 ** min(job.failures + 1, 10)))
    with turn_to_write():
        if attempts is not None and job.failures + 1 >= attempts:
            row.delete()
        else:
            row.update(failures=F("failures") + 1, free_at=timezone.now() + delay)
