"""What makes the site an app: its manifest, and the service worker with its offline page."""

import json
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

FELT = "#1b5d48"
# Each icon's file, size and purpose. `tools/icons.py` draws them.
ICONS = [("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable")]


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    with translation.override(language := _language(request)):
        app = {
            "id": "/",
            "name": settings.SITE_NAME,
            "short_name": settings.SITE_NAME,
            "description": _("Poker hands on a 5×5 grid: the same cards, five minutes each."),
            "lang": language,
            "start_url": "/",
            "scope": "/",
            "display": "standalone",
            "theme_color": FELT,
            "background_color": FELT,
            "categories": ["games"],
            "icons": [
                {
                    "src": static(f"img/app/{name}.png"),
                    "sizes": f"{size}x{size}",
                    "type": "image/png",
                    "purpose": purpose,
                }
                for name, size, purpose in ICONS
            ],
        }
    return _kept(request, JsonResponse(app, content_type="application/manifest+json"))


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    with translation.override(_language(request)):
        script = f"const SITE = {json.dumps(_for_the_worker())};\n\n{_text('js/push/worker.js')}"
    return _kept(request, HttpResponse(script, content_type="text/javascript; charset=utf-8"))


def address(name: str) -> str:
    """It changes with the release and the language, so a browser need not ask at every page."""
    return reverse(name, query={"release": _release(), "language": translation.get_language()})


def _for_the_worker() -> dict[str, str]:
    """The offline page is whole in itself, so that the worker needs no cache at all."""
    style, script = _text("css/offline.css"), _text("js/push/offline.js")
    page = {"name": settings.SITE_NAME, "logo": _text("img/favicon.svg")}
    return {
        "name": settings.SITE_NAME,
        "icon": static("img/app/192.png"),
        "badge": static("img/app/badge.png"),
        "offlinePage": render_to_string("push/offline.html", page | {"css": style, "js": script}),
        "offlinePolicy": (
            f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
            "connect-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'"
        ),
    }


def _kept(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    is_current = request.GET.get("release") == _release() and not settings.DEBUG
    response["Cache-Control"] = "max-age=86400" if is_current else "no-cache"
    return response


def _language(request: HttpRequest) -> str:
    asked = request.GET.get("language", "")
    return asked if asked in dict(settings.LANGUAGES) else str(translation.get_language())


def _release() -> str:
    return str(settings.STATIC_URL).split("/")[2]


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


@cache
def _text(name: str) -> str:
    return Path(str(finders.find(name))).read_text(encoding="utf-8")
