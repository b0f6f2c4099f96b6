"""Honest players of every strength, on which luck is fitted and measured."""

from collections.abc import Callable, Sequence
from functools import partial

from games.house import player
from games.house.levels import LEVELS, STRONGEST
from games.house.pupil import rules as pupil
from games.rules import Run

Play = Callable[[Sequence[str]], list[str]]


def _pupil(lesson: int, cards: Sequence[str]) -> list[str]:
    return [move.cell for move in pupil.play(pupil.Lesson(lesson), cards).placements]


def _noisy(blur: float, cards: Sequence[str]) -> list[str]:
    """The strongest level's network with no look ahead, misjudging cells by `blur` points."""
    level, run = STRONGEST._replace(looks_ahead=False, blur=blur), Run(tuple(cards))
    while run.card:
        values = player.judge(level, run.board, run.card, cards[: run.placed])
        run = run.place(max(values, key=values.__getitem__))
    return [move.cell for move in run.placements]


PLAYERS: dict[str, Play] = {
    **{f"level {number}": partial(player.play, number) for number in LEVELS},
    **{f"pupil {lesson}": partial(_pupil, lesson) for lesson in (1, 4, 6, 8)},
    **{f"noisy {blur}": partial(_noisy, blur) for blur in (2, 5, 10, 20)},
}
