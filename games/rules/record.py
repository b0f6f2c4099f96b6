"""The record of a finished duel: its format, reading it from a file, and checking it."""

import json
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, StrictBool, StrictInt, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from games.rules.cards import commitment, deal, is_seed
from games.rules.errors import IllegalMove
from games.rules.run import GRACE_MS, Run
from games.rules.text import decode

MAX_BYTES = 1024 * 1024
OUTCOMES = ("win", "draw", "forfeit", "void", "cancelled", "expired", "played")
_WANTED = {
    "int_type": "a whole number",
    "bool_type": "true or false",
    "string_type": "text",
    "tuple_type": "a list",
}


class NotARecord(ValueError):
    """The data does not have the shape of a record."""


class Discrepancy(ValueError):
    """The record has the right shape, but says something that the rules do not bear out."""


@dataclass(frozen=True)
class RecordedMove:
    cell: str
    ms: StrictInt
    missed: StrictBool = False


@dataclass(frozen=True)
class RecordedRun:
    seat: StrictInt
    player: str
    score: StrictInt
    moves: tuple[RecordedMove, ...]


@dataclass(frozen=True)
class Record:
    # To pydantic's `Literal`, as to Python, true is 1.
    format: Annotated[Literal[1], BeforeValidator(TypeAdapter(StrictInt).validate_python)]
    id: str
    seed: str
    commitment: str
    seconds: StrictInt
    outcome: str
    runs: tuple[RecordedRun, ...]


_SHAPE = TypeAdapter(Record)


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
        return _SHAPE.validate_python(json.loads(text, object_pairs_hook=_without_repeats))
    except ValidationError as error:
        raise NotARecord(_wrong_shape(error.errors()[0])) from None
    except json.JSONDecodeError as error:
        raise NotARecord(f"it is not JSON (line {error.lineno}, column {error.colno})") from None
    except RecursionError:
        raise NotARecord("it is nested too deeply") from None
    except NotARecord:
        raise
    except ValueError:
        raise NotARecord("it holds a number that is too long") from None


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
            if move.missed and move.cell != (due := run.miss().placements[-1].cell):
                raise Discrepancy(f"{where}: a missed card goes on {due}")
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
    played = sum(any(not move.missed for move in run.moves) for run in record.runs)
    # A guest may have played, and then signed in to the account in the other seat.
    is_merged = both_seated and any(run.player.startswith("deleted-") for run in record.runs)
    fits = {
        "win": both_seated and len(scores) == 2,
        "draw": both_seated and len(scores) == 1,
        "forfeit": both_seated and played < 2,
        # A player who has played and is then banned wins nothing by forfeit.
        "void": played < len(record.runs) or is_merged,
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


def _wrong_shape(error: ErrorDetails) -> str:
    where = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in error["loc"])
    where = where.removeprefix(".")
    if error["type"] == "missing":
        return f'it has no "{where}"'
    if error["type"] == "literal_error":
        return f"its format is {error['input']!s:.20}, and this release reads format 1"
    return f"{where or 'it'} is not {_WANTED.get(error['type'], 'a JSON object')}"
