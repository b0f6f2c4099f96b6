"""Pages for learning the game: the rules and strategy."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.pages import stage


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/rules.html", {"figures": stage.figures()})


@require_safe
def strategy(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/strategy.html")
