"""`solitaire-poker house`: play one deal for each seed in a file."""

import argparse
import json
import os
import sys

from games.house.arguments import BadFile, read_file, use_one_thread
from games.house.levels import LEVELS
from games.rules import deal, score
from games.rules.cards import is_seed

_PROGRAM = "solitaire-poker house"


def read_seeds(name: str) -> list[str]:
    """Every seed in the file, or in standard input for `-`. Blank lines are skipped."""
    source, text = read_file(name)
    lines = [line.strip() for line in text.splitlines()]
    for number, line in enumerate(lines, start=1):
        if line and not is_seed(line):
            raise BadFile(
                f"{source}, line {number}: a seed is 64 lower-case hexadecimal digits, "
                f"not {line!a:.70}"
            )
    return [line for line in lines if line]


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog=_PROGRAM, description="Play one deal for each seed, and print a JSON line for each."
    )
    parser.add_argument("--level", type=int, choices=LEVELS, required=True, help="5 is strongest")
    parser.add_argument(
        "--seeds", metavar="FILE", required=True, help="one seed a line; - is standard input"
    )
    options = parser.parse_args(argv)
    try:
        seeds = read_seeds(options.seeds)
    except BadFile as error:
        print(f"{_PROGRAM}: {error}", file=sys.stderr)
        return 2

    use_one_thread()
    from games.house.player import play

    try:
        for seed in seeds:
            cards = deal(seed)
            cells = play(options.level, cards)
            result = {"seed": seed, "cells": cells, "score": score(cards, cells)}
            print(json.dumps(result), flush=True)
    except BrokenPipeError:
        # Or Python would complain when it flushes the stream again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0
