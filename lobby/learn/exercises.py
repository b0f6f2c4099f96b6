"""What lessons and puzzles share: a grid, and beside it a task that each move replaces."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.api.base import refuse
from games.core.refusals import Refusal
from games.duels.visibility import move_shape
from games.pages import stage
from games.rules import Run

View = Callable[..., HttpResponse]


def shown(run: Run, *, moves: int = 0, **more: object) -> str:
    """What exercise.js draws. It holds the run's last `moves` moves, and no card to come."""
    state = {
        "placed": run.placed,
        "score": run.score,
        "card": run.card or None,
        "board": run.board,
        "moves": [move_shape(move) for move in run.placements[run.placed - moves :]],
        "previews": run.previews() if run.card else {},
    }
    return json.dumps({"run": state, **more})


def page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    return render(request, template, {**stage.context(settings.RUN_SECONDS), **context})


def for_script(view: View) -> View:
    """A refusal goes back as JSON, whose message the script shows."""

    @wraps(view)
    def answering(request: HttpRequest, **route: Any) -> HttpResponse:
        try:
            return view(request, **route)
        except Refusal as refusal:
            return refuse(refusal)

    return answering
