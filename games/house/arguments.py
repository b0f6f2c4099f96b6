"""What the house's commands share. It does not load numpy."""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path

from games.rules.text import decode


class BadFile(ValueError):
    pass


def read_file(name: str) -> tuple[str, str]:
    """What to call the file in a message, and its text. `-` is standard input."""
    source = "standard input" if name == "-" else name
    try:
        return source, decode(sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes())
    except OSError as error:
        raise BadFile(f"cannot read {source}: {error.strerror}") from None
    except UnicodeError:
        raise BadFile(f"{source} is not UTF-8 or UTF-16 text") from None


def use_one_thread() -> None:
    """Call before numpy loads. On matrices this small, more threads only burn CPU."""
    for name in ("OPENBLAS_NUM", "OMP_NUM", "MKL_NUM", "VECLIB_MAXIMUM"):
        os.environ[f"{name}_THREADS"] = "1"


def whole_number(least: int) -> Callable[[str], int]:
    """An argparse type."""

    def parse(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(f"give a whole number, {least} or more")
        return int(text)

    return parse
