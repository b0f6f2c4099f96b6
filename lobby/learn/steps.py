"""A step of a lesson being played. Its address holds its whole state: the step and the cells."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.urls import reverse

from games.house.pupil.look import Look
from games.house.pupil.rules import Lesson, lines_built, look_at
from games.rules import CELLS, Run
from lobby.learn.course import Chapter
from lobby.learn.judging import Remark, judge
from lobby.learn.scenes import SCENES, Scene


@dataclass(frozen=True)
class Step:
    chapter: Chapter
    number: int = 1
    cells: tuple[str, ...] = ()
    # On the last cell that was tried.
    remark: Remark | None = None

    @classmethod
    def read(cls, chapter: Chapter, number: str, cells: str) -> "Step":
        """The step that an address names, as far as its cells were right."""
        numbers = [str(n + 1) for n in range(len(SCENES[chapter.lesson]))]
        step = cls(chapter, int(number) if number in numbers else 1)
        for cell in cells.split("-"):
            if not step.can_take(cell) or (after := step.tried(cell)).cells == step.cells:
                break
            step = after
        return step

    def can_take(self, cell: str) -> bool:
        return not self.is_done and cell in CELLS and cell not in self.run.board

    def tried(self, cell: str) -> "Step":
        remark = judge(self.run, self.chapter.lesson, cell, lining_up=self.scene.lining_up)
        return replace(
            self, cells=(*self.cells, cell) if remark.right else self.cells, remark=remark
        )

    @property
    def count(self) -> int:
        return len(SCENES[self.chapter.lesson])

    @property
    def scene(self) -> Scene:
        return SCENES[self.chapter.lesson][self.number - 1]

    @cached_property
    def run(self) -> Run:
        return self.scene.start().play(self.cells)

    @property
    def is_done(self) -> bool:
        return not self.run.card

    @property
    def ends_lesson(self) -> bool:
        return self.is_done and self.number == self.count

    @property
    def guide(self) -> list[str]:
        """The cells of the cross or the star, to be tinted."""
        lines = lines_built(self.chapter.lesson) if self.chapter.lesson > Lesson.PAIRS else []
        return sorted({cell for line in lines for cell in line})

    @property
    def counted(self) -> Look | None:
        """The figures behind the spare cards, once they have been taught."""
        lesson = self.chapter.lesson
        return None if self.is_done or lesson < Lesson.COUNTING else look_at(self.run, lesson)

    @property
    def url(self) -> str:
        query = {"step": self.number, "cells": "-".join(self.cells)}
        return reverse("lesson", args=[self.chapter.slug], query=query)

    @property
    def next_url(self) -> str:
        if self.number == self.count:
            return reverse("lesson_summary", args=[self.chapter.slug])
        return Step(self.chapter, self.number + 1).url
