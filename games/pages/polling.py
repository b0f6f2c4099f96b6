"""Fragments that htmx asks for again, less often the longer it waits."""

from django.http import HttpRequest

# The pause before each request, in ms.
PAUSES = (700, 700, 1400, 2800, 5600, 10_000)


def at(tries: int) -> dict[str, int]:
    return {"tries": tries, "pause": PAUSES[min(tries, len(PAUSES) - 1)]}


def after(request: HttpRequest) -> dict[str, int]:
    """`?tries` counts the requests before this one."""
    asked = request.GET.get("tries", "")
    return at(1 + (int(asked) if asked.isdecimal() and len(asked) < 9 else 0))
