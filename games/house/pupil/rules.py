"""The rules that the lessons teach. The pupil and the lessons' judge both read them here."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum, StrEnum
from random import Random
from typing import NamedTuple, TypeVar

from games.house.habits import CENTRE, STAR
from games.house.pupil.look import BINS, CROSS, ROWS, Cells, Look
from games.rules import Run

T = TypeVar("T")

# To bin or to sweep. A sweep uses its own card, and three more to fill the star again.
SPARE_NEEDED = 4
# While the star is being built. More would block its cells, and leave no bin for waiting.
BINS_USED = 2


class Lesson(IntEnum):
    PAIRS = 1
    MULTIPLIER = 2
    STAR = 3
    RANKS = 4
    BINNING = 5
    CLOSING = 6
    COUNTING = 7
    SWEEPING = 8

    @property
    def slug(self) -> str:
        return self.name.lower()


class Rule(StrEnum):
    TAKE = "take"
    JOIN = "join"
    START = "start"
    FILL = "fill"
    BIN = "bin"
    SWEEP = "sweep"
    CLOSE = "close"
    WAIT = "wait"
    HURRY = "hurry"
    STUCK = "stuck"
    LAST = "last"


class Advice(NamedTuple):
    rule: Rule
    # Every cell that the rule allows, and those of them that line odd cards up.
    cells: list[str]
    lined_up: list[str]


Options = Iterator[tuple[Rule, list[str]]]


def lines_built(lesson: Lesson) -> Sequence[Cells]:
    if lesson >= Lesson.STAR:
        return STAR
    return ROWS if lesson == Lesson.PAIRS else CROSS


def look_at(run: Run, lesson: Lesson) -> Look:
    return Look(run, lines_built(lesson))


def advise(run: Run, lesson: Lesson) -> Advice:
    """The first rule that applies, of those taught up to this lesson."""
    look = look_at(run, lesson)
    options = _in_rows(look) if lesson == Lesson.PAIRS else _round_the_centre(look, lesson)
    rule, cells = next(option for option in options if option[1])
    if lesson >= Lesson.SWEEPING and rule in (Rule.START, Rule.FILL, Rule.BIN, Rule.WAIT):
        return Advice(rule, cells, _most(cells, look.oddness))
    if lesson >= Lesson.SWEEPING and rule == Rule.JOIN:
        return Advice(rule, cells, _most(cells, lambda cell: look.oddness(cell) <= 0))
    return Advice(rule, cells, cells)


def play(lesson: Lesson, cards: Sequence[str]) -> Run:
    """Where the rules leave a choice, the pupil takes any of the cells."""
    run, whim = Run(tuple(cards)), Random(0)
    while run.card:
        run = run.place(whim.choice(advise(run, lesson).lined_up))
    return run


def _in_rows(look: Look) -> Options:
    def room(rows: Iterable[Cells]) -> list[str]:
        return [cell for row in rows for cell in row if cell in look.empty]

    if any(look.run.previews().values()):
        yield Rule.TAKE, _best_paid(look)
    yield Rule.JOIN, room(row for row in ROWS if look.rank in look.ranks(row))
    yield Rule.FILL, look.empty


def _round_the_centre(look: Look, lesson: Lesson) -> Options:
    if lesson >= Lesson.COUNTING and look.pile == 1:
        yield Rule.LAST, _best_paid(look)
    yield from _closing(look, lesson) if look.gaps == {CENTRE} else _building(look, lesson)


def _closing(look: Look, lesson: Lesson) -> Options:
    if lesson < Lesson.CLOSING or any(map(look.improves, look.lines)):
        yield Rule.CLOSE, [CENTRE]
    if lesson >= Lesson.COUNTING and look.spare <= 0:
        yield Rule.HURRY, [CENTRE]
    if lesson >= Lesson.SWEEPING and look.spare >= SPARE_NEEDED:
        yield Rule.SWEEP, _sweeps(look, sets_lost=0)
    yield Rule.WAIT, look.quiet(BINS)
    yield Rule.STUCK, [CENTRE]


def _building(look: Look, lesson: Lesson) -> Options:
    lines = [line for line in look.lines if look.quiet(line)]
    homes = [line for line in lines if look.rank in look.ranks(line)]
    yield Rule.JOIN, _room(look, _most(homes, lambda line: look.ranks(line)[look.rank]))
    if lesson >= Lesson.RANKS:
        young = [line for line in lines if not look.has_set(line) and look.size(line) < 3]
        yield Rule.START, _room(look, _emptiest(look, young))
    can_spare = lesson < Lesson.COUNTING or look.spare >= SPARE_NEEDED
    if lesson >= Lesson.SWEEPING and can_spare:
        yield Rule.SWEEP, _sweeps(look, sets_lost=1)
    if lesson >= Lesson.BINNING and can_spare and look.binned < BINS_USED:
        yield Rule.BIN, look.quiet(BINS)
    yield Rule.FILL, _room(look, _emptiest(look, lines) if lesson >= Lesson.RANKS else lines)
    yield Rule.TAKE, _best_paid(look)


def _sweeps(look: Look, sets_lost: int) -> list[str]:
    """The cells that finish an outer line, and take odd cards from the star but few others."""
    swept = {cell: look.swept_by(cell) for cell in look.empty if cell != CENTRE}
    lost = {cell: len(cards & look.in_sets) for cell, cards in swept.items()}
    cells = [cell for cell in swept if lost[cell] <= sets_lost and swept[cell] - look.in_sets]
    return _most(cells, lambda cell: -lost[cell])


def _best_paid(look: Look) -> list[str]:
    pays = look.run.previews()
    return _most(look.empty, lambda cell: pays.get(cell, 0))


def _emptiest(look: Look, lines: list[Cells]) -> list[Cells]:
    return _most(lines, lambda line: -look.size(line))


def _room(look: Look, lines: list[Cells]) -> list[str]:
    return [cell for line in lines for cell in look.quiet(line)]


def _most(items: list[T], measure: Callable[[T], int]) -> list[T]:
    values = [measure(item) for item in items]
    return [item for item, value in zip(items, values, strict=True) if value == max(values)]
