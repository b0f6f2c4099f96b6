"""The puzzles, and a player's own mistakes, on the table's stage."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.house.puzzles.collection import Puzzle
from games.players import identity
from lobby.learn import exercises
from lobby.learn.course import BY_SLUG
from lobby.puzzles import mistakes, questions, ratings, seen
from lobby.puzzles.mistakes import Mistake
from lobby.puzzles.questions import Question, Verdict


@require_safe
def next_puzzle(request: HttpRequest) -> HttpResponse:
    theme = _theme(request)
    if puzzle := ratings.next_puzzle(identity.viewer(request), theme):
        return _page(request, _puzzle_task(request, puzzle, Question.of(puzzle)))
    return render(request, "puzzles/all_tried.html", {"theme": theme})


@require_safe
def puzzle(request: HttpRequest, puzzle_id: int) -> HttpResponse:
    puzzle = questions.find(puzzle_id)
    return _page(request, _puzzle_task(request, puzzle, Question.of(puzzle)))


@require_POST
@exercises.for_script
def answer(request: HttpRequest, puzzle_id: int) -> HttpResponse:
    puzzle = questions.find(puzzle_id)
    question = Question.of(puzzle)
    verdict = question.judge(request.POST.get("cell", ""))
    change = ratings.record(identity.player_or_new_guest(request), puzzle, verdict)
    task = _puzzle_task(request, puzzle, question, verdict)
    return render(request, "puzzles/_puzzle.html", {**task, "change": change})


@require_safe
def next_mistake(request: HttpRequest) -> HttpResponse:
    player, theme = identity.viewer(request), _theme(request)
    if waiting := mistakes.waiting(player, theme) if player else []:
        task = _mistake_task(request, waiting[0], waiting[0].question())
        return _page(request, {**task, "left": len(waiting)})
    if theme:
        return redirect("puzzle_theme", theme)
    return render(request, "puzzles/no_mistakes.html")


@require_safe
def work_on(request: HttpRequest, slug: str) -> HttpResponse:
    """One theme's lesson, mistakes of mine and puzzles."""
    if slug not in BY_SLUG:
        raise Http404
    player = identity.viewer(request)
    waiting = mistakes.waiting(player, slug) if player else []
    return render(request, "puzzles/theme.html", {"chapter": BY_SLUG[slug], "left": len(waiting)})


@require_POST
@exercises.for_script
def retry(request: HttpRequest, duel_id: str, n: int) -> HttpResponse:
    mistake = mistakes.find(identity.viewer(request), duel_id, n)
    question = mistake.question()
    verdict = question.judge(request.POST.get("cell", ""))
    mistakes.record(mistake, right=verdict.right)
    task = _mistake_task(request, mistake, question, verdict)
    return render(request, "puzzles/_mistake.html", task)


def _theme(request: HttpRequest) -> str | None:
    theme = request.GET.get("theme")
    return theme if theme in BY_SLUG else None


def _same_theme(request: HttpRequest) -> dict[str, str]:
    return {"theme": theme} if (theme := _theme(request)) else {}


def _page(request: HttpRequest, task: dict[str, Any]) -> HttpResponse:
    ranks = seen.by_rank(task["question"].seen)
    title = _("My mistakes") if "mistake" in task else _("Puzzles")
    return exercises.page(request, "puzzles/puzzle.html", {**task, "ranks": ranks, "title": title})


def _puzzle_task(
    request: HttpRequest, puzzle: Puzzle, question: Question, verdict: Verdict | None = None
) -> dict[str, Any]:
    query = _same_theme(request)
    return {
        **_task(question, verdict, puzzle.themes[0]),
        "puzzle": puzzle,
        "rating": ratings.of_puzzle(puzzle).shown,
        "my_rating": str(ratings.of_player(identity.viewer(request))),
        "action": reverse("puzzle_answer", args=[puzzle.id], query=query),
        "onward": reverse("puzzles", query=query),
    }


def _mistake_task(
    request: HttpRequest, mistake: Mistake, question: Question, verdict: Verdict | None = None
) -> dict[str, Any]:
    query = _same_theme(request)
    return {
        **_task(question, verdict),
        "mistake": mistake,
        "action": reverse("mistake_retry", args=[mistake.run.duel_id, mistake.n], query=query),
        "onward": reverse("mistakes", query=query),
    }


def _task(question: Question, verdict: Verdict | None, theme: str | None = None) -> dict[str, Any]:
    if verdict is None:
        shown = exercises.shown(question.run, playing=True, oneTap=True)
        return {"question": question, "shown": shown}
    advice = {
        "best": verdict.cell if verdict.right else question.best[0],
        "losses": {**dict.fromkeys(question.best, 0), **question.losses},
    }
    shown = exercises.shown(
        question.run, playing=False, advice=advice, why=verdict.why, chosen=verdict.cell
    )
    lesson = verdict.why["lesson"] or theme
    return {"question": question, "shown": shown, "verdict": verdict, "lesson": lesson}
