"""/healthz and /metrics. They answer ahead of the host check and the redirect to HTTPS."""

import os

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from games.api.base import answer, refuse
from games.core.refusals import Refusal
from games.live.health import health as storage
from solitaire_poker.guards import Handler


def middleware(get_response: Handler) -> Handler:
    def route(request: HttpRequest) -> HttpResponse:
        if request.path == "/metrics" and settings.METRICS_TOKEN:
            return metrics(request)
        return get_response(request)

    return route


async def health() -> HttpResponse:
    """The server calls this from its event loop, so that it waits behind no page."""
    good = await storage.is_good()
    response = answer({"status": "ok"}) if good else refuse(Refusal("unavailable", retry_after=1))
    response["Content-Length"] = len(response.content)
    response["Cache-Control"] = "no-store"
    return response


def metrics(request: HttpRequest) -> HttpResponse:
    sent = request.headers.get("Authorization", "")
    if not constant_time_compare(sent, f"Bearer {settings.METRICS_TOKEN}"):
        return refuse(Refusal("unauthorized"))
    registry = REGISTRY
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        registry = CollectorRegistry()
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)
