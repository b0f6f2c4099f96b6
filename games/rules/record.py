"""The record of a finished duel: its format, reading it from a file, and checking it."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, TypeVar

from games.rules.cards import commitment, deal, is_seed
from games.rules.errors import IllegalMove
from games.rules.run import GRACE_MS, Run
from games.rules.text import decode

FORMAT = 1
MAX_BYTES = 1024 * 1024
OUTCOMES = ("win", "draw", "forfeit", "void", "cancelled", "expired", "played")

T = TypeVar("T")


class NotARecord(ValueError):
    """The data does not have the shape of a record."""


class Discrepancy(ValueError):
    """The record has the right shape, but says something that the rules do not bear out."""


@dataclass(frozen=True)
class RecordedMove:
    cell: str
    ms: int


@dataclass(frozen=True)
class RecordedRun:
    seat: int
    player: str
    score: int
    moves: tuple[RecordedMove, ...]


@dataclass(frozen=True)
class Record:
    format: Literal[1] = field(default_factory=lambda: 1, kw_only=True)
    id: str
    seed: str
    commitment: str
    seconds: int
    outcome: str
    runs: tuple[RecordedRun, ...]

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def read(data: bytes) -> Record:
    """Parse a record file. Unknown fields are ignored, so later releases may add some."""
    if len(data) > MAX_BYTES:
        raise NotARecord("it is larger than 1 MB")
    try:
        text = decode(data)
    except UnicodeError:
        raise NotARecord("it is not UTF-8 or UTF-16 text") from None
    if not text.strip():
        raise NotARecord("it is empty")
    try:
        top = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise NotARecord(f"it is not JSON (line {error.lineno}, column {error.colno})") from None
    except RecursionError:
        raise NotARecord("it is nested too deeply") from None
    except NotARecord:
        raise
    except ValueError:
        raise NotARecord("it holds a number that is too long") from None
    return _record(top)


def verify(record: Record) -> None:
    """Replay the record, and raise the first `Discrepancy`."""
    if not is_seed(record.seed):
        raise Discrepancy("the seed is not 64 lower-case hexadecimal digits")
    if commitment(record.seed) != record.commitment:
        raise Discrepancy("the commitment is not the SHA-256 digest of the seed")
    if record.seconds < 1:
        raise Discrepancy("a run must last at least one second")
    if sorted(run.seat for run in record.runs) not in ([0], [0, 1]):
        raise Discrepancy("the runs must be those of seat 0 and, if it was taken, seat 1")
    cards = tuple(deal(record.seed))
    for run in record.runs:
        _replay(run, cards, record.seconds)
    _check_outcome(record)


def _replay(recorded: RecordedRun, cards: tuple[str, ...], seconds: int) -> None:
    run, earlier = Run(cards), 0
    for number, move in enumerate(recorded.moves, start=1):
        where = f"seat {recorded.seat}, move {number}"
        if move.ms < earlier:
            raise Discrepancy(f"{where}: its time goes back from {earlier} to {move.ms} ms")
        if move.ms > seconds * 1000 + GRACE_MS:
            raise Discrepancy(f"{where}: {move.ms} ms is past the end of a {seconds} s run")
        try:
            run, earlier = run.place(move.cell, move.ms), move.ms
        except IllegalMove as error:
            raise Discrepancy(f"{where}: {error}") from None
    if run.score != recorded.score:
        raise Discrepancy(
            f"seat {recorded.seat}: the score is given as {recorded.score}, "
            f"but the moves make {run.score}"
        )


def _check_outcome(record: Record) -> None:
    both_seated = len(record.runs) == 2
    scores = {run.score for run in record.runs}
    played = sum(bool(run.moves) for run in record.runs)
    fits = {
        "win": both_seated and len(scores) == 2,
        "draw": both_seated and len(scores) == 1,
        "forfeit": both_seated and played < 2,
        # A player who has played and is then banned wins nothing by forfeit.
        "void": played < len(record.runs),
        "cancelled": not both_seated and played == 0,
        "expired": not both_seated,
        "played": not both_seated and played == 1,
    }
    if record.outcome not in fits:
        raise Discrepancy(f"the outcome {record.outcome!r:.30} is none of {', '.join(OUTCOMES)}")
    if not fits[record.outcome]:
        raise Discrepancy(f"the outcome is given as {record.outcome}, which the runs do not show")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # Two readers could each believe a different one.
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise NotARecord(f"the field {name!r:.30} is given twice")
        fields[name] = value
    return fields


def _field(parent: object, name: str, kind: type[T], where: str = "the record") -> T:
    if not isinstance(parent, dict):
        raise NotARecord(f"{where} is not a JSON object")
    if name not in parent:
        raise NotARecord(f'{where} has no "{name}"')
    value = parent[name]
    if type(value) is not kind:
        wanted = {int: "a whole number", str: "text", list: "a list"}[kind]
        raise NotARecord(f'"{name}" in {where} is not {wanted}')
    return value


def _record(top: object) -> Record:
    if (version := _field(top, "format", int)) != FORMAT:
        raise NotARecord(f"its format is {version!s:.20}, and this release reads format {FORMAT}")
    return Record(
        id=_field(top, "id", str),
        seed=_field(top, "seed", str),
        commitment=_field(top, "commitment", str),
        seconds=_field(top, "seconds", int),
        outcome=_field(top, "outcome", str),
        runs=tuple(_run(run, f"runs[{i}]") for i, run in enumerate(_field(top, "runs", list))),
    )


def _run(run: object, where: str) -> RecordedRun:
    return RecordedRun(
        seat=_field(run, "seat", int, where),
        player=_field(run, "player", str, where),
        score=_field(run, "score", int, where),
        moves=tuple(
            _move(move, f"{where}.moves[{i}]")
            for i, move in enumerate(_field(run, "moves", list, where))
        ),
    )


def _move(move: object, where: str) -> RecordedMove:
    return RecordedMove(_field(move, "cell", str, where), _field(move, "ms", int, where))
