"""Static files, compressed once and served from memory. There is no collectstatic step."""

import gzip
import mimetypes
import re
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound

from solitaire_poker.guards import Handler

# Only of a sheet in the same folder, whose relative URLs then keep their meaning.
_IMPORT = re.compile(rb'^@import "([\w-]+\.css)";', re.MULTILINE)


def middleware(get_response: Handler) -> Handler:
    def serve(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith("/static/"):
            return get_response(request)
        if settings.DEBUG:
            _files.cache_clear()
            _contents.cache_clear()
        name = request.path.removeprefix("/static/").partition("/")[2]
        if name not in _files():
            return HttpResponseNotFound()
        plain, packed, content_type = _contents(name)
        use_packed = len(packed) < len(plain) and "gzip" in request.headers.get(
            "Accept-Encoding", ""
        )
        response = HttpResponse(packed if use_packed else plain, content_type=content_type)
        if use_packed:
            response["Content-Encoding"] = "gzip"
        response["Content-Length"] = len(response.content)
        response["Vary"] = "Accept-Encoding"
        # A page from another release, in mid-upgrade, gets today's file but must not keep it.
        for_good = request.path.startswith(settings.STATIC_URL) and not settings.DEBUG
        response["Cache-Control"] = (
            "public, max-age=31536000, immutable" if for_good else "no-store"
        )
        return response

    return serve


@cache
def _files() -> dict[str, Path]:
    """Only what is listed here can be served, whatever a URL spells."""
    files: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([]):
            files.setdefault(Path(name).as_posix(), Path(storage.path(name)))
    return files


@cache
def _contents(name: str) -> tuple[bytes, bytes, str]:
    plain = _read(_files()[name])
    content_type = mimetypes.guess_type(name)[0] or "application/octet-stream"
    if content_type.startswith("text/"):
        content_type += "; charset=utf-8"
    return plain, gzip.compress(plain, mtime=0), content_type


def _read(file: Path) -> bytes:
    """A style sheet comes with those that it imports, since each request costs a round trip."""
    text = file.read_bytes()
    if file.suffix != ".css":
        return text
    return _IMPORT.sub(lambda found: _read(file.with_name(found[1].decode())), text)
