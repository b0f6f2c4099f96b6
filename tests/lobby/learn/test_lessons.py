"""Every lesson can be finished, refuses a wrong cell with a reason, and is remembered."""

import html
import json
import re
from random import Random

import pytest
from django.test import Client
from django.utils import translation

from games.house.pupil.rules import Lesson, Rule, advise
from games.models import Player
from games.rules import CELLS, LINES
from games.rules.grid import full_lines, points
from lobby.accounts import changes
from lobby.common import personal_data
from lobby.learn import progress
from lobby.learn.course import BY_SLUG, COURSE
from lobby.learn.judging import judge
from lobby.learn.models import FinishedLesson
from lobby.learn.scenes import SCENES
from lobby.learn.steps import Step
from tests.support.duels import play, table

# The rules that each step is there to show, whichever right cells are chosen on the way.
SHOWS = {
    "pairs": ["take", "join take", "take", "take"],
    "multiplier": ["close", "join fill close", "join close"],
    "star": ["close", "join fill close", "join"],
    "ranks": ["start join", "join start", "start join"],
    "binning": ["bin join", "bin join", "fill join"],
    "closing": ["wait close", "wait close", "wait stuck"],
    "counting": ["wait hurry", "fill last", "wait last"],
    "sweeping": ["sweep join", "join bin sweep", "fill"],
}


def shown(response):
    return json.loads(html.unescape(re.search('data-shown="(.*?)"', response.text)[1]))


def place(client, slug, cell, step=1, cells=""):
    return client.post(f"/learn/{slug}/place/", {"step": step, "cells": cells, "cell": cell})


@pytest.mark.parametrize("chapter", COURSE, ids=lambda chapter: chapter.slug)
def test_each_step_shows_its_rules_and_explains_every_wrong_cell(chapter):
    assert len(SHOWS[chapter.slug]) == len(SCENES[chapter.lesson])
    for number, wanted in enumerate(SHOWS[chapter.slug], start=1):
        for seed in range(5):
            step, used, random = Step(chapter, number), set(), Random(seed)
            assert not any(all(cell in step.run.board for cell in line) for line in LINES)
            while not step.is_done:
                used.add(advise(step.run, chapter.lesson).rule)
                tries = [step.tried(cell) for cell in CELLS if step.can_take(cell)]
                for wrong in (each for each in tries if not each.remark.right):
                    assert wrong.cells == step.cells
                    assert wrong.remark.text.endswith(".")
                    assert wrong.remark.lines
                step = random.choice([each for each in tries if each.remark.right])
            assert used >= set(map(Rule, wanted.split())), (number, step.cells)


def test_the_course_is_the_pupils():
    assert [chapter.lesson for chapter in COURSE] == list(Lesson)


@pytest.mark.parametrize(
    ("slug", "number", "cell", "reason"),
    [
        ("pairs", 3, "e2", "That cell pays only 20."),
        ("star", 2, "c3", "Keep the centre for last: 12 other cells are still to fill."),
        ("star", 3, "e1", "That would finish an outer line"),
        ("binning", 3, "d5", "The bins already hold two cards."),
        ("closing", 1, "c3", "Closing now pays 440, and a better card may come."),
        ("sweeping", 2, "e1", "a sweep would take this card too"),
        ("sweeping", 3, "b5", "You have too few cards to spare"),
    ],
)
def test_a_wrong_cell_gets_its_own_reason(slug, number, cell, reason):
    assert reason in Step(BY_SLUG[slug], number).tried(cell).remark.text


def test_a_visitor_who_finishes_a_lesson_becomes_a_guest_who_keeps_it(db):
    client, people = Client(), Player.objects.count()
    assert "/learn/pairs/" in client.get("/").text
    assert shown(place(client, "pairs", "b1", step=4))["playing"]
    assert shown(place(client, "pairs", "c2"))["run"]["score"] == 10
    assert Player.objects.count() == people
    for _ in range(2):
        assert not shown(place(client, "pairs", "c3", step=4))["playing"]
    assert Player.objects.count() == people + 1
    assert "Finished: 1 of 8" in client.get("/learn/").text
    assert "/learn/multiplier/" in client.get("/").text


def test_a_player_with_a_few_duels_behind_them_is_offered_nothing(signed_in, alice):
    client = signed_in(alice)
    for _ in range(5):
        assert "data-lesson-offer" in client.get("/").text
        play(table(alice), alice, ["a1"])
    assert "data-lesson-offer" not in client.get("/").text


def test_an_address_is_followed_as_far_as_its_cells_are_right(client, db):
    for query, placed in [
        ("step=2&cells=b3-c1", 7),
        ("step=2&cells=b3-a2-c1", 6),
        ("step=2&cells=b3-b3", 6),
        ("step=9&cells=%3C", 4),
        ("step=²", 4),
    ]:
        assert shown(client.get(f"/learn/pairs/?{query}"))["run"]["placed"] == placed
    assert client.get("/learn/bluffing/").status_code == 404
    for cell in ("a2", "z9", ""):
        assert place(client, "pairs", cell).json()["code"] == "invalid"


def test_lessons_are_downloaded_and_deleted_with_the_account(alice, bob):
    for player in (alice, bob):
        progress.finish(player, COURSE[2])
    assert [row["lesson"] for row in personal_data.exporters["lessons"](alice)] == ["star"]
    changes.delete(alice)
    assert [row.player for row in FinishedLesson.objects.all()] == [bob]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_strategy_page_and_each_summary_state_the_same_rules(client, db, language):
    def text(path):
        return html.unescape(client.get(path, headers={"Accept-Language": language}).text)

    strategy = text("/strategy/")
    for chapter in COURSE:
        summary = text(f"/learn/{chapter.slug}/summary/")
        assert all(str(rule) in strategy and str(rule) in summary for rule in chapter.rules)
    assert ("L’étoile" in strategy) == (language == "fr")


def test_each_picture_scores_what_its_caption_says():
    scored = []
    for chapter in COURSE:
        words = chapter.diagram.split()
        grid = tuple(None if word[0] == "." else word[:2] for word in words)
        (key,) = (cell for cell, word in zip(CELLS, words, strict=True) if word.endswith("!"))
        scored.append(points(full_lines(grid, key)))
    assert scored == [100, (20 + 30) * 2, (100 + 30 + 30 + 20) * 4, 0, 0, 0, 0, 0]


def test_a_card_put_with_its_rank_in_a_column_is_told_to_use_the_row():
    run = SCENES[Lesson.PAIRS][1].start()
    for language, row in ("en", "in the row"), ("fr", "dans la rangée"):
        with translation.override(language):
            remark = judge(run, Lesson.PAIRS, "a4", lining_up=False)
        assert not remark.right
        assert row in remark.text
