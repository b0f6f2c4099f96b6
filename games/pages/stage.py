"""What every page with a grid to play on needs."""

from typing import Any

from games.duels.phrases import PHRASES
from games.pages.strings import strings
from games.pages.wording import FIGURE_NAMES
from games.rules import CELLS, Figure

EXAMPLES = {
    Figure.ROYAL_FLUSH: "Ts Js Qs Ks As",
    Figure.FIVE_OF_A_KIND: "8h 8s 8d 8c 8h",
    Figure.STRAIGHT_FLUSH: "5d 6d 7d 8d 9d",
    Figure.FOUR_OF_A_KIND: "Qc Qd Qh Qs 3c",
    Figure.FULL_HOUSE: "Kh Ks Kd 4c 4h",
    Figure.STRAIGHT: "4c 5h 6s 7d 8c",
    Figure.FLUSH: "2h 6h 9h Jh Ah",
    Figure.THREE_OF_A_KIND: "7s 7h 7c Td 2s",
    Figure.TWO_PAIRS: "Jc Jd 5s 5h 9c",
    Figure.PAIR: "Ah As 3d 8c Qh",
}


def figures() -> list[dict[str, Any]]:
    """The figures that pay, best first."""
    return [
        {"id": figure.value, "name": FIGURE_NAMES[figure], "points": figure.points, "cards": cards}
        for figure, cards in EXAMPLES.items()
    ]


def context(seconds: int) -> dict[str, Any]:
    return {
        "rows": [CELLS[start : start + 5] for start in range(0, len(CELLS), 5)],
        "figures": figures(),
        "phrases": PHRASES,
        "strings": strings(),
        "run_length": f"{seconds // 60}:{seconds % 60:02}",
    }
