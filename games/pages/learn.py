"""Pages for learning the game: the rules, strategy and practice."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.pages import stage
from games.rules.cards import is_seed


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/rules.html", {"figures": stage.figures()})


@require_safe
def strategy(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/strategy.html")


@require_safe
def practice(request: HttpRequest) -> HttpResponse:
    asked = request.GET.get("seed", "").strip().lower()
    seed = asked if is_seed(asked) else None
    context = {
        **stage.context(settings.RUN_SECONDS),
        "practice": {"seed": seed, "seconds": settings.RUN_SECONDS},
        "bad_seed": bool(asked) and seed is None,
    }
    return render(request, "learn/practice.html", context)
