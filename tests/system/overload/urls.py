"""The site, with a few views that a test can hold up, count or stream from."""

import threading
from pathlib import Path

from django.http import FileResponse, HttpResponse, JsonResponse, StreamingHttpResponse
from django.urls import path

from games.live import strain
from games.models import Player
from games.runtime import threads
from solitaire_poker import urls
from solitaire_poker.server import priorities

gate = threading.Semaphore(0)
held, done = [], []


def hold(request):
    held.append(1)
    gate.acquire(timeout=120)
    held.pop()
    return HttpResponse()


def work(request, name):
    done.append(name)
    return HttpResponse()


def control(request):
    if "release" in request.GET:
        gate.release(int(request.GET["release"]))
    if "reset" in request.GET:
        done.clear()
        for queue in threads.FOR_REQUESTS:
            # No test may depend on how quick the machine is.
            queue.patience = 120
        threads.GAMES.most = 30
        strain.FULL_AFTER = int(request.GET["reset"])
    waiting = {queue.name: queue.length for queue in threads.FOR_REQUESTS}
    return JsonResponse({"held": len(held), "done": done, "waiting": waiting})


def rows(request):
    def read():
        yield f"{Player.objects.filter(pk=0).count()} found"
        yield " and sent"

    return StreamingHttpResponse(read())


priorities.GETS[threads.GAMES].add("game")
priorities.GETS[threads.MOVES] = {"control"}

urlpatterns = [
    path("test/hold", hold),
    path("test/control", control, name="control"),
    path("test/games/<name>", work, name="game"),
    path("test/pages/<name>", work),
    path("test/file", lambda request: FileResponse(Path(request.GET["name"]).open("rb"))),  # noqa: SIM115
    path("test/rows", rows),
    *urls.urlpatterns,
]
handler500 = urls.handler500
