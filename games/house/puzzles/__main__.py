"""Mine puzzles from the house's runs, and print a JSON line for each. It needs a C compiler."""

import argparse
import json
import sys
from itertools import count

from games.house.arguments import use_one_thread, whole_number


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m games.house.puzzles", description=__doc__)
    parser.add_argument("--first", type=whole_number(1), help="stop each batch at this many")
    options = parser.parse_args(argv)

    use_one_thread()
    from games.house.puzzles.mining import BATCHES, Miner
    from games.house.train.engine import CannotCompile

    numbers = count(1)
    for batch in BATCHES:
        try:
            miner = Miner(batch._replace(size=min(batch.size, options.first or batch.size)))
        except CannotCompile as error:
            print(f"{parser.prog}: {error}", file=sys.stderr)
            return 2
        for row in sorted(miner.puzzles(), key=lambda row: not row["easy"]):
            print(json.dumps({"id": next(numbers), **row}, separators=(",", ":")))
        tally = ", ".join(f"{name} {n}" for name, n in miner.tally.items())
        print(f"{batch.series}: {tally}", file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
