"""Fragments that htmx asks for again, less often the longer it waits."""

from django.http import HttpRequest

# The pause before each request, in ms.
PAUSES = (700, 700, 1400, 2800, 5600, 10_000)
_JOBS_A_STEP = 4


def at(tries: int, jobs_ahead: int = 0) -> dict[str, int]:
    step = max(tries, jobs_ahead // _JOBS_A_STEP)
    return {"tries": tries, "pause": PAUSES[min(step, len(PAUSES) - 1)]}


def after(request: HttpRequest, jobs_ahead: int = 0) -> dict[str, int]:
    """`?tries` counts the requests before this one."""
    asked = request.GET.get("tries", "")
    return at(1 + (int(asked) if asked.isdecimal() and len(asked) < 9 else 0), jobs_ahead)
