"""A link pasted with its sentence's punctuation, such as `/players/alice/).`, still leads there."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path

Handler = Callable[[HttpRequest], HttpResponse]

# No name, slug or id ends with one of these. French puts a space before some of them.
PUNCTUATION = ".,;:!?…)]}>*'\"’”» \u00a0\u202f"
# The parameters of links that people share. Any other may hold free text.
_SHARED = ("against", "code", "day", "duel", "invite", "month", "move", "seed", "step", "theme")


def middleware(get_response: Handler) -> Handler:
    def mend(request: HttpRequest) -> HttpResponse:
        is_page = request.method in ("GET", "HEAD") and not request.path.startswith("/api/")
        if is_page and "HX-Request" not in request.headers and (meant := _meant(request)):
            return HttpResponseRedirect(meant)
        return get_response(request)

    return mend


def _meant(request: HttpRequest) -> str | None:
    if not request.GET:
        return _path_meant(request.path)
    name = list(request.GET)[-1]
    value = request.GET.get(name, "")
    if name not in _SHARED or value == value.rstrip(PUNCTUATION):
        return None
    query = request.GET.copy()
    query[name] = value.rstrip(PUNCTUATION)
    return f"?{query.urlencode()}"


def _path_meant(path: str) -> str | None:
    bare = path.rstrip(PUNCTUATION + "/")
    if bare == path.rstrip("/"):
        return None
    # Only a page of ours, so that `//elsewhere.example/).` sends nobody away.
    return next((escape_uri_path(page) for page in (f"{bare}/", bare) if is_valid_path(page)), None)
