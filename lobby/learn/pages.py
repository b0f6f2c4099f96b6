"""The course, its lessons, and the pages of rules and strategy."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_noop as _
from django.views.decorators.http import require_POST, require_safe

from games.core.refusals import Refusal
from games.house.levels import LEVELS
from games.pages import stage
from games.players import identity
from lobby.learn import exercises, progress
from lobby.learn.course import BY_SLUG, COURSE, Chapter
from lobby.learn.rulings import RULINGS
from lobby.learn.steps import Step


@require_safe
def hub(request: HttpRequest) -> HttpResponse:
    done = progress.finished(identity.viewer(request))
    context = {"course": COURSE, "done": done, "next": progress.next_chapter(done)}
    return render(request, "learn/hub.html", context)


@require_safe
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    step = Step.read(_chapter(slug), request.GET.get("step", ""), request.GET.get("cells", ""))
    return exercises.page(request, "learn/lesson.html", _task(step))


@require_POST
@exercises.for_script
def place(request: HttpRequest, slug: str) -> HttpResponse:
    step = Step.read(_chapter(slug), request.POST.get("step", ""), request.POST.get("cells", ""))
    cell = request.POST.get("cell", "")
    if not step.can_take(cell):
        raise Refusal("invalid", _("Choose an empty cell, from a1 to e5."))
    step = step.tried(cell)
    if step.ends_lesson:
        progress.finish(identity.player_or_new_guest(request), step.chapter)
    return render(request, "learn/_task.html", _task(step))


@require_safe
def summary(request: HttpRequest, slug: str) -> HttpResponse:
    chapter = _chapter(slug)
    weaker = [level for level in LEVELS.values() if level.mean < chapter.mean]
    context = {
        "chapter": chapter,
        "course": COURSE,
        "done": progress.finished(identity.viewer(request)),
        "next": next(iter(COURSE[chapter.number :]), None),
        "outscored": max(weaker, default=None),
    }
    return render(request, "learn/summary.html", context)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/rules.html", {"figures": stage.figures(), "rulings": RULINGS})


@require_safe
def strategy(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/strategy.html", {"course": COURSE, "last": COURSE[-1]})


def _chapter(slug: str) -> Chapter:
    if slug not in BY_SLUG:
        raise Http404
    return BY_SLUG[slug]


def _task(step: Step) -> dict[str, Any]:
    why = step.remark and {"lines": step.remark.lines}
    shown = exercises.shown(
        step.run,
        moves=len(step.cells),
        playing=not step.is_done,
        why=why,
        guide=step.guide,
        address=step.url,
    )
    return {"step": step, "chapter": step.chapter, "shown": shown}
