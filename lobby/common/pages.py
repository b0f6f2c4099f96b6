"""What the pages share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme

from games.players import identity
from lobby.common.forms import Form

View = Callable[..., HttpResponse]


def for_players(view: View) -> View:
    """Give the view the player as its second argument. A visitor is asked to sign in."""

    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponse:
        if player := identity.viewer(request):
            return view(request, player, **route)
        return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")

    return guarded


def posted(request: HttpRequest) -> Any:
    """The data to bind a form to. An empty post is still a post."""
    return request.POST if request.method == "POST" else None


def next_path(request: HttpRequest) -> str:
    """Where the visitor was going, if that is a page of this site."""
    path = request.POST.get("next") or request.GET.get("next", "")
    is_ours = path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    return path if is_ours and path.isprintable() else ""


def form_page(request: HttpRequest, template: str, form: Form, **context: Any) -> HttpResponse:
    response = render(request, template, {"form": form, **context})
    if form.refusal and form.refusal.retry_after:
        response.status_code = form.refusal.status
        response["Retry-After"] = form.refusal.retry_after
    return response
