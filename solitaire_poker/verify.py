"""`solitaire-poker verify`: check a duel's record with no server."""

import argparse
import sys
from pathlib import Path

from games.rules import record

HOLDS, DISCREPANCY, NO_RECORD = 0, 1, 2


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="solitaire-poker verify",
        description="Replay a duel's record: commitment, moves, times and scores.",
        epilog="Exit status: 0 if it holds, 1 at the first discrepancy, 2 if it is no record.",
    )
    parser.add_argument("file", help="the record, or - for standard input")
    file = parser.parse_args(argv).file
    name = "standard input" if file == "-" else file
    try:
        duel = record.read(_read(file))
        record.verify(duel)
    except OSError as error:
        return _fail(NO_RECORD, f"cannot read {name}: {error.strerror}")
    except record.NotARecord as error:
        return _fail(NO_RECORD, f"{name} is not a duel record: {error}")
    except record.Discrepancy as error:
        return _fail(DISCREPANCY, f"the record does not hold: {error}")
    for run in duel.runs:
        print(_printable(f"{run.player}: {run.score}"))
    print(_printable(f"The record of duel {duel.id} holds ({duel.outcome})."))
    return HOLDS


def _read(file: str) -> bytes:
    # One byte over the limit is enough to refuse it, however long the input is.
    if file == "-":
        return sys.stdin.buffer.read(record.MAX_BYTES + 1)
    with Path(file).open("rb") as opened:
        return opened.read(record.MAX_BYTES + 1)


def _fail(status: int, reason: str) -> int:
    print(_printable(f"solitaire-poker verify: {reason}"), file=sys.stderr)
    return status


def _printable(text: str) -> str:
    """A record is a stranger's file: its names must not add lines or drive the terminal."""
    escaped = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
    encoding = sys.stdout.encoding or "ascii"
    return escaped.encode(encoding, "backslashreplace").decode(encoding)
