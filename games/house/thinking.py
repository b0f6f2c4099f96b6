"""The house's own process. It answers one JSON line with another, and ends with its parent."""

import json
import os
import signal
import sys
from pkgutil import resolve_name

NICENESS = 15


def main() -> None:
    os.nice(NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    for line in sys.stdin:
        function, arguments = json.loads(line)
        print(json.dumps(resolve_name(f"games.house.{function}")(*arguments)), flush=True)


if __name__ == "__main__":
    main()
