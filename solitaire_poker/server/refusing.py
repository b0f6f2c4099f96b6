"""Turning a request away on the event loop, with no thread and no database."""

import random
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, parse_cookie
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext_noop as _

from games.api.base import refuse
from games.core.refusals import Refusal
from games.runtime.pool import RETRY_SECONDS
from solitaire_poker import context, guards

FULL_RETRY_SECONDS = 30
_FULL = _("The site is full. Games under way can finish, and new ones will open again shortly.")


def turn_away(scope: dict[str, Any], *, new_game: bool = False) -> HttpResponse:
    language = _language(scope)
    seconds = FULL_RETRY_SECONDS if new_game else RETRY_SECONDS
    if scope["path"].startswith("/api/"):
        with translation.override(language):
            response = refuse(Refusal("unavailable", _FULL if new_game else None))
    else:
        comes_back = scope["method"] == "GET"
        response = HttpResponse(_page(language, new_game, comes_back), status=503)
        if comes_back:
            response["Refresh"] = random.randint(2 * seconds, 6 * seconds)
    response["Retry-After"] = seconds
    response["Content-Length"] = len(response.content)
    response["Content-Security-Policy"] = guards.POLICY
    response["X-Content-Type-Options"] = "nosniff"
    response["Cache-Control"] = "no-store"
    return response


@cache
def _page(language: str, new_game: bool, comes_back: bool) -> str:
    facts = context.site(HttpRequest()) | {"new_game": new_game, "comes_back": comes_back}
    with translation.override(language):
        return render_to_string("site/full.html", facts)


def _language(scope: dict[str, Any]) -> str:
    headers, request = dict(scope["headers"]), HttpRequest()
    request.COOKIES = parse_cookie(headers.get(b"cookie", b"").decode("latin1"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get(b"accept-language", b"").decode("latin1")
    return translation.get_language_from_request(request)
