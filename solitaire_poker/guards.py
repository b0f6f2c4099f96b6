"""Middleware: safe headers on every answer, and refusals in the form that the caller reads."""

import sys
from collections.abc import Callable

from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.template.loader import render_to_string
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _
from django.views import defaults

from games.api.base import refuse
from games.core.refusals import Refusal
from games.core.storage import OUTAGE
from games.runtime.threads import outage
from solitaire_poker import context

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_TITLES = {
    404: _("Not found"),
    429: _("Not so fast"),
    503: _("Back in a moment"),
}
_OTHER_TITLE = _("That did not work")


def headers(get_response: Handler) -> Handler:
    def add(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = POLICY
        # Pages hold a player's own cards, and Back must never show a stale lobby.
        response.setdefault("Cache-Control", "no-store")
        return response

    return add


class Refusals:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if refusal := _why_unreadable(request):
            return refused(request, refusal)
        response = self.get_response(request)
        if _wants_json(request) and response.get("Content-Type") != "application/json":
            if response.status_code == 404:
                return refuse(Refusal("not_found"))
            if response.status_code == 405:
                allowed = response["Allow"]
                text = _("This route takes only %(methods)s.")
                response = refuse(Refusal("invalid", text, status=405, methods=allowed))
                response["Allow"] = allowed
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OUTAGE):
            return refused(request, outage(error))
        return refused(request, error) if isinstance(error, Refusal) else None


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if _wants_json(request):
        response = refuse(refusal)
    else:
        # Rendered without the request, which would read the session from the database.
        title = gettext(_TITLES.get(refusal.status, _OTHER_TITLE))
        page = context.site(request) | {"title": title, "message": refusal.message}
        response = HttpResponse(render_to_string("refused.html", page), status=refusal.status)
        if refusal.retry_after:
            response["Retry-After"] = refusal.retry_after
    # Keeps Django from logging each 503 of an outage as a fault.
    response._has_been_logged = True  # type: ignore[attr-defined]
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    """An outage met outside a view, as when a session is saved, is still a 503."""
    error = sys.exception()
    if isinstance(error, OUTAGE):
        return refused(request, outage(error))
    if _wants_json(request):
        return refuse(Refusal("unavailable", status=500))
    return defaults.server_error(request)


def _wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def _why_unreadable(request: HttpRequest) -> Refusal | None:
    try:
        request.body  # noqa: B018
    except RequestDataTooBig:
        return Refusal("invalid", _("A request is at most 64 KB."), status=413)
    # Django decodes with any codec that the sender names, and some yield what no database takes.
    request.encoding = "utf-8"
    try:
        fields = [*request.GET.lists(), *request.POST.lists()]
    except (MultiPartParserError, SuspiciousOperation, LookupError, ValueError):
        return Refusal("invalid")
    values = (value for __, values in fields for value in values)
    # PostgreSQL cannot take a NUL, and nothing here needs one.
    if any("\0" in text for text in (request.path, *request.COOKIES.values(), *values)):
        return Refusal("invalid", _("A request cannot hold a NUL character."))
    return None
