"""What each level is taught, and for how long."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from games.house.levels import Level
from games.house.train.engine import Learner, Lesson


class Course(NamedTuple):
    runs: int
    # Units in the two layers: multiples of 16.
    width: int = 16
    hidden: int = 16
    # Runs to one step of Adam, and its largest step.
    batch: int = 8
    rate: float = 3e-4
    # The lambda of TD(lambda), at the start and at the end.
    traces: tuple[float, float] = (0.8, 0.8)
    # The first runs are steered into building the star.
    steered: int = 0
    # The share of runs that begin carelessly.
    wander: float = 0.15


COURSES = {
    1: Course(40_000),
    2: Course(40_000),
    3: Course(40_000),
    4: Course(40_000, steered=10_000),
    5: Course(1_500_000, batch=24, traces=(0.8, 0.55), steered=20_000),
}

_LESSON_RUNS = 512
_WARM_UP_RUNS = 8_000
# Points a card, for a network that has learned nothing yet.
_FIRST_GUESS = 10
# The last cards are free, since a third star never fits.
_STEERED_CARDS = 42


def new_learner(level: Level, course: Course, seed: int) -> Learner:
    learner = Learner(course.width, course.hidden, seed)
    learner.expect(_FIRST_GUESS, level.patience)
    return learner


def teach(learner: Learner, level: Level, course: Course, seed: int) -> Iterator[tuple[int, float]]:
    """After each lesson, yield the runs played so far and the lesson's mean score."""
    lesson = Lesson(
        random=seed,
        batch=course.batch,
        plan=level.plan,
        discount=level.patience,
        wander=course.wander,
    )
    played = 0
    while played < course.runs:
        progress = played / course.runs
        lesson.batches = math.ceil(min(_LESSON_RUNS, course.runs - played) / course.batch)
        lesson.steer_until = _STEERED_CARDS if played < course.steered else 0
        lesson.trace = course.traces[0] + progress * (course.traces[1] - course.traces[0])
        played += lesson.batches * course.batch
        lesson.rate = course.rate * min(1, played / _WARM_UP_RUNS) * (1 - progress)
        yield played, learner.learn(lesson)
