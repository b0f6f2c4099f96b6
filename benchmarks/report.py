"""Progress as it goes, and a table at the end."""

import sys
import time

_began = time.monotonic()
rows = []


def progress(text):
    minutes, seconds = divmod(int(time.monotonic() - _began), 60)
    print(f"[{minutes:2}:{seconds:02}] {text}", file=sys.stderr, flush=True)


def add(measure, result, note=""):
    rows.append((measure, result, str(note)))
    progress(f"{measure}: {result}  {note}")


def p99(seconds):
    """In milliseconds."""
    return 1000 * sorted(seconds)[int(0.99 * len(seconds))] if seconds else 0


def table():
    lines = [("measure", "result", "note"), *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, tuple("-" * width for width in widths))
    for line in lines:
        print("|", " | ".join(map(str.ljust, line, widths)), "|")
