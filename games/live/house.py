"""Feeding the house's queue to its process, and storing what it answers."""

import asyncio
import json
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.utils.translation import gettext_noop as _

import games
from games import house_work, rules, snapshot
from games.duels.playing import store_house_run
from games.live.threads import in_background
from games.models import HouseJob
from games.refusals import Refusal
from games.storage import writing
from games.visibility import Json

# Jobs that another process queued are announced; this finds those whose claim has lapsed.
_LOOK_AGAIN_SECONDS = 2
MAX_WAITING_HINTS = 3


class Thinker:
    """A low-priority process, started at the first question and again if it dies."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[str] | None = None
        self._turn = threading.Lock()

    def ask(self, question: Json) -> Any:
        with self._turn:
            if self._process is None or self._process.poll() is not None:
                self._process = self._start()
            assert self._process.stdin and self._process.stdout
            with suppress(BrokenPipeError):
                print(json.dumps(question), file=self._process.stdin, flush=True)
            if line := self._process.stdout.readline():
                return json.loads(line)
            raise Refusal("unavailable", retry_after=1)

    @staticmethod
    def _start() -> subprocess.Popen[str]:
        settings = {
            "PYTHONPATH": str(Path(games.__file__).parent.parent),
            "OPENBLAS_NUM_THREADS": "1",
            "OMP_NUM_THREADS": "1",
        }
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "games.live.thinker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | settings,
        )


class House:
    def __init__(self) -> None:
        self._thinker = Thinker()
        self._waiting_thread = ThreadPoolExecutor(1, thread_name_prefix="house")
        self._called = asyncio.Event()

    def call(self, __: object) -> None:
        self._called.set()

    async def work(self) -> None:
        """Do the next job, or wait for one."""
        self._called.clear()
        if job := await in_background(house_work.claim):
            question = await in_background(_question, job)
            await in_background(_store, job, await self._think(job, question))
        else:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._called.wait(), _LOOK_AGAIN_SECONDS)

    async def _think(self, job: HouseJob, question: Json) -> Any:
        answer = asyncio.wrap_future(self._waiting_thread.submit(self._thinker.ask, question))
        while (await asyncio.wait([answer], timeout=house_work.CLAIM.total_seconds() / 3))[1]:
            with suppress(Refusal):
                await in_background(house_work.renew, job)
        return answer.result()


def _question(job: HouseJob) -> Json:
    duel = snapshot.load(job.duel_id)
    cards = duel.seats[0].run.cards
    if job.task == HouseJob.Task.RUN:
        return {"task": "run", "cards": cards, "level": duel.house}
    runs = [[move.cell for move in seat.run.placements] for seat in duel.seats]
    return {"task": "review", "cards": cards, "runs": runs}


def _store(job: HouseJob, answer: Any) -> None:
    with writing():
        if job.task == HouseJob.Task.RUN:
            store_house_run(job.duel_id, answer)
        else:
            house_work.store_review(job, answer["moves"], answer["house_score"])
        HouseJob.objects.filter(pk=job.pk).delete()


# Hints have a process of their own, so that none waits behind a whole review.
_adviser = Thinker()
_hint_places = threading.Semaphore(MAX_WAITING_HINTS)


def hint(run: rules.Run) -> dict[str, float]:
    """The expected points of each empty cell. It blocks a request's thread, so few may wait."""
    if not _hint_places.acquire(blocking=False):
        raise Refusal("unavailable", _("The house is busy. Try again in a minute."), retry_after=1)
    try:
        cells = [move.cell for move in run.placements]
        values: dict[str, float] = _adviser.ask(
            {"task": "hint", "cards": run.cards, "cells": cells}
        )
        return values
    finally:
        _hint_places.release()
