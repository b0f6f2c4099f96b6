"""What the house's commands share. It does not load numpy."""

import argparse
import os
from collections.abc import Callable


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
