"""The lessons' rules are enough, and they use only what a player can see."""

from statistics import fmean

import pytest

from games.house.levels import LEVELS
from games.house.measure import seeds
from games.house.pupil.__main__ import main
from games.house.pupil.rules import Lesson, advise, play
from games.rules import Run, deal


def test_the_whole_course_averages_800_or_more():
    scores = [play(Lesson.SWEEPING, deal(seed)).score for seed in seeds("test", 100)]
    assert fmean(scores) >= 800


def test_four_lessons_are_enough_to_outscore_lynx():
    scores = [play(Lesson.RANKS, deal(seed)).score for seed in seeds("test", 100)]
    assert fmean(scores) > LEVELS[3].mean


@pytest.mark.parametrize("lesson", Lesson)
def test_the_cards_to_come_and_the_cards_gone_change_no_advice(lesson):
    cards, others = map(deal, seeds("test", 2))
    run = play(lesson, cards)
    for n, card in enumerate(cards):
        swapped = Run((*others[:n], card, *others[n + 1 :]), run.placements[:n])
        assert advise(swapped, lesson) == advise(run.until(n), lesson)


def test_the_command_prints_a_mean_for_each_lesson(capsys):
    assert main(["--runs", "2"]) == 0
    lines = capsys.readouterr().out.splitlines()
    mean = fmean(play(Lesson.SWEEPING, deal(seed)).score for seed in seeds("pupil", 2))
    assert len(lines) == len(Lesson)
    assert lines[-1].startswith(f"8 sweeping: {mean:.0f} ± ")
