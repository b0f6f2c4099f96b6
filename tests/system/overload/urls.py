"""The site, with a few views that a test can hold up, count or stream from."""

import asyncio
import threading
from pathlib import Path

from django.http import FileResponse, HttpResponse, JsonResponse, StreamingHttpResponse
from django.urls import path

from games.core.pools import Pool, runs_on
from games.live import strain
from games.models import Player
from games.realtime.lines import lines
from solitaire_poker import urls
from solitaire_poker.server import renderer

gate = threading.Semaphore(0)
held, done = [], []


def hold(request):
    held.append(1)
    gate.acquire(timeout=120)
    held.pop()
    return HttpResponse()


def work_on(pool):
    @runs_on(pool, methods=("GET",))
    def work(request, name):
        done.append(name)
        return HttpResponse()

    return work


@runs_on(Pool.MOVES, methods=("GET",))
def control(request):
    if "release" in request.GET:
        gate.release(int(request.GET["release"]))
    if "reset" in request.GET:
        done.clear()
        for line in lines.values():
            # No test may depend on how quick the machine is.
            line.patience = 120
        lines[Pool.STARTS].most = 5
        strain.FULL_AFTER = int(request.GET["reset"])
    if "crowd" in request.GET:
        renderer.CROWD, renderer.RETRY_SECONDS = int(request.GET["crowd"]), 0
    if "renderer" in request.GET:
        return JsonResponse({"pid": getattr(renderer.renderer._process, "pid", None)})
    waiting = {pool: len(line) for pool, line in lines.items()}
    return JsonResponse({"held": len(held), "done": done, "waiting": waiting})


def rows(request):
    def read():
        yield f"{Player.objects.filter(pk=0).count()} found"
        yield " and sent"

    return StreamingHttpResponse(read())


def endless(request):
    async def count():
        try:
            while True:
                yield "more\n"
                await asyncio.sleep(0.01)
        finally:
            done.append("stream ended")

    return StreamingHttpResponse(count())


urlpatterns = [
    path("test/hold", hold),
    path("test/control", control),
    *(path(f"test/{pool.name.lower()}/<name>", work_on(pool)) for pool in Pool),
    path("test/file", lambda request: FileResponse(Path(request.GET["name"]).open("rb"))),  # noqa: SIM115
    path("test/rows", rows),
    path("test/endless", endless),
    *urls.urlpatterns,
]
handler500 = urls.handler500
