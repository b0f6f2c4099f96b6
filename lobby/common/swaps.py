"""A list's view answers htmx with its rows alone."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers


def page_or_rows(
    request: HttpRequest, page: str, rows: str, context: dict[str, Any]
) -> HttpResponse:
    """`page` and `rows` are templates, and the first includes the second."""
    response = render(request, rows if "HX-Request" in request.headers else page, context)
    # Or Back would show the rows alone, from the browser's cache.
    patch_vary_headers(response, ["HX-Request"])
    return response
