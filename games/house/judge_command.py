"""`solitaire-poker judge`: the luck of one player's runs, and what they say of that player."""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from typing import Any

from games.house import fair_play
from games.house.arguments import BadFile, read_file, use_one_thread
from games.house.strength import strength
from games.rules import IllegalMove, Run, deal
from games.rules.cards import is_seed

_PROGRAM = "solitaire-poker judge"
_SHAPE = '{"seed": "...", "cells": ["c2", ...]}'
# Files joined end to end each bring their own byte order mark.
_SOMETHING = re.compile(r"[^\s\ufeff]")


def read_runs(name: str) -> list[Run]:
    source, text = read_file(name)
    runs = []
    try:
        for line, value in _values(text):
            for each in value if isinstance(value, list) else [value]:
                runs.append(_run(each, f"{source}, line {line}"))
    except json.JSONDecodeError as error:
        raise BadFile(f"{source}, line {error.lineno}: not JSON: a run is {_SHAPE}") from None
    except RecursionError:
        raise BadFile(f"{source} is nested too deeply: a run is {_SHAPE}") from None
    if not runs:
        raise BadFile(f"{source} holds no run")
    return runs


def _values(text: str) -> Iterator[tuple[int, Any]]:
    """Each JSON value with its first line. An editor may have spread one over several."""
    end, decoder = 0, json.JSONDecoder(parse_int=float)
    while start := _SOMETHING.search(text, end):
        value, end = decoder.raw_decode(text, start.start())
        yield text.count("\n", 0, start.start()) + 1, value


def _run(value: Any, where: str) -> Run:
    if not isinstance(value, dict) or not isinstance(value.get("cells"), list):
        raise BadFile(f"{where}: a run is {_SHAPE}")
    if not is_seed(seed := value.get("seed", "")):
        raise BadFile(f"{where}: a seed is 64 lower-case hexadecimal digits, not {seed!a:.70}")
    run = Run(tuple(deal(seed)))
    for cell in value["cells"]:
        try:
            run = run.place(str(cell))
        except IllegalMove as error:
            raise BadFile(f"{where}, card {run.placed + 1}: {error}") from None
    return run


def report(runs: list[Run]) -> dict[str, Any]:
    from games.house.review import judge_run

    judged = [judge_run(run.cards, [move.cell for move in run.placements]) for run in runs]
    lucks = [round(sum(each["luck"]), 1) for each in judged]
    # An honest player knows the cards of a deal that they play again, so only the first try is bet.
    bets: dict[tuple[str, ...], list[float]] = {}
    for run, each in zip(runs, judged, strict=True):
        bets.setdefault(run.cards, each["bets"])
    rows = list(zip((run.score for run in runs), lucks, strict=True))
    choices = [choice for each in judged for choice in fair_play.real_choices(each["moves"])]
    return {
        "runs": [{"score": score, "luck": luck} for score, luck in rows],
        "strength": strength([score - luck for score, luck in rows])._asdict(),
        "foresight": float(f"{fair_play.foresight(bets.values()):.6g}"),
        "agreement": fair_play.agreement(choices),
    }


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog=_PROGRAM,
        description="Print the luck of one player's runs, their strength, and signs of cheating.",
    )
    parser.add_argument(
        "--runs",
        metavar="FILE",
        required=True,
        help=f"oldest first, one {_SHAPE} a line; - is standard input",
    )
    options = parser.parse_args(argv)
    try:
        runs = read_runs(options.runs)
    except BadFile as error:
        print(f"{_PROGRAM}: {error}", file=sys.stderr)
        return 2
    use_one_thread()
    print(json.dumps(report(runs)))
    return 0
