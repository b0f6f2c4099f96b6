"""The house's own process. It answers one JSON line with another, and ends with its parent."""

import json
import os
import signal
import sys
from typing import Any

NICENESS = 15


def answer(question: dict[str, Any]) -> Any:
    # Imported here, so that numpy loads at low priority and never in the server.
    from games import rules
    from games.house import player, review

    cards = question["cards"]
    match question["task"]:
        case "run":
            return player.play(question["level"], cards)
        case "review":
            return {
                "moves": [review.review_run(cards, cells) for cells in question["runs"]],
                "house_score": rules.score(cards, player.play(5, cards)),
            }
        case _:
            run = rules.Run(tuple(cards)).play(question["cells"])
            assert run.card
            return review.cell_values(run.board, run.card, cards[: run.placed])


def main() -> None:
    os.nice(NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
