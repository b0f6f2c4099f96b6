"""The two things under /static/ that are not files. WhiteNoise serves the rest."""

from pathlib import Path
from urllib.parse import quote

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect

# Each request costs a phone a round trip, so the sheets that go together are served as one.
JOINED_SHEETS = {
    "css/site.css": ("tokens", "base", "controls", "components", "frame", "cards"),
    "css/playing.css": ("board", "stage", "table"),
}


def serve(request: HttpRequest, fingerprint: str, name: str) -> HttpResponse:
    if not request.path.startswith(settings.STATIC_URL):
        # A page that was opened before an upgrade.
        return HttpResponseRedirect(settings.STATIC_URL + quote(name))
    if name not in JOINED_SHEETS:
        raise Http404
    files = (Path(str(finders.find(f"css/{part}.css"))) for part in JOINED_SHEETS[name])
    response = HttpResponse(b"\n".join(map(Path.read_bytes, files)), "text/css; charset=utf-8")
    if not settings.DEBUG:
        response["Cache-Control"] = "max-age=31536000, public, immutable"
    return response
